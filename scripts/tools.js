// Runs the tools that build the program.

import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";

export const PROGRAM = "sharetree-www";

/** Messages name source files, and the builder's folders are nobody else's business. */
const WITHOUT_PATHS = [`--remap-path-prefix=${homedir()}=`, `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`];

/**
 * @param {string[]} command
 * @param {{ rustFlags?: string[], env?: Record<string, string> }} options
 * @returns {string} what it printed
 */
export function run([program, ...words], { rustFlags = [], env = {} } = {}) {
  const CARGO_ENCODED_RUSTFLAGS = [...WITHOUT_PATHS, ...rustFlags].join("\x1f");
  return execFileSync(program, words, {
    env: { ...process.env, ...env, CARGO_ENCODED_RUSTFLAGS },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

/**
 * wasm-bindgen copies a string into the program a character at a time, which is slow for a paste.
 * @param {string} glue its script
 * @returns {string} one that encodes a long string in one call
 */
export function withQuickStrings(glue) {
  const inOneCall = `if (realloc && arg.length > 1000) {
    let start = malloc(arg.length, 1) >>> 0;
    const { read, written } = cachedTextEncoder.encodeInto(arg, getUint8ArrayMemory0().subarray(start, start + arg.length));
    const rest = cachedTextEncoder.encode(arg.slice(read));
    WASM_VECTOR_LEN = written + rest.length;
    start = realloc(start, arg.length, WASM_VECTOR_LEN, 1) >>> 0;
    getUint8ArrayMemory0().set(rest, start + written);
    return start;
  }`;
  return glue.replace("if (realloc === undefined) {", `${inOneCall} $&`);
}
