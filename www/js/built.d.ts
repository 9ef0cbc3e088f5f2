// What scripts/site.js and scripts/single.js supply when they bundle a script.

declare module "compiled-program" {
  type Program = import("./exports.js").Program;
  export default function start(options: { module_or_path: BufferSource | URL }): Promise<unknown>;
  export function initSync(): WebAssembly.ModuleImports & { __indirect_function_table: WebAssembly.Table };
  export const startPage: Program["startPage"];
  export const Figure: Program["Figure"];
  export const Classroom: Program["Classroom"];
}

declare const FIRST_DOWNLOAD: string;
/** The files that each part needs, with its own first. */
declare const PARTS: Record<string, string[]>;
declare const PROGRAM_BASE64: string;
