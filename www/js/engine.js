// The JS API, for browsers and Node. api.d.ts describes it.

/** @typedef {import("./api.js").Settings} Settings */
/** @typedef {import("./api.js").View} View */

/** @type {import("./exports.js").WholeProgram} */
const program = await import(new URL("full/sharetree-www.js", import.meta.url).href);
const wasm = new URL("full/sharetree-www_bg.wasm", import.meta.url);
// Node's fetch reads no files.
const files = globalThis.process?.getBuiltinModule?.("node:fs");
await program.default(files && { module_or_path: files.readFileSync(wasm) });

/**
 * @template T
 * @param {string} text
 * @param {Settings | undefined} settings
 * @param {View | undefined} view
 * @param {(opened: import("./exports.js").Opened) => T} ask
 * @returns {T}
 */
function answer(text, settings, view, ask) {
  if (typeof text !== "string") throw new TypeError("The tree must be given as a string.");
  const pairs = Object.entries(settings ?? {}).flatMap(([key, value]) => (value === undefined ? [] : [key, String(value ?? "")]));
  const opened = new program.Opened(text, pairs);
  try {
    if (view?.select !== undefined) opened.select(view.select);
    if (view?.step !== undefined) opened.seek(String(view.step));
    return ask(opened);
  } finally {
    opened.free();
  }
}

/** @type {typeof import("./api.js").evaluate} */
export const evaluate = (text, settings) => answer(text, settings, {}, (it) => it.report());

/** @type {typeof import("./api.js").steps} */
export const steps = (text, settings) => answer(text, settings, {}, (it) => it.sentences());

/** @type {typeof import("./api.js").csv} */
export const csv = (text, settings) => answer(text, settings, {}, (it) => it.csv());

/** @type {typeof import("./api.js").markdown} */
export const markdown = (text, settings) => answer(text, settings, {}, (it) => it.markdown());

/** @type {typeof import("./api.js").svg} */
export const svg = (text, settings, options) =>
  answer(text, settings, options, (it) => it.svg(options?.width, options?.dark ?? false));

/** @type {typeof import("./api.js").link} */
export const link = (text, settings, options) =>
  answer(text, settings, options, (it) => it.link(options?.base, options?.anonymous ?? false));
