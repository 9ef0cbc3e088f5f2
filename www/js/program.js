// Loads the compiled program. Everything on one page shares one download.

import start, * as program from "compiled-program";
import { load, settled } from "./parts.js";
import { onTrap } from "./traps.js";

export { onTrap };

/** @type {Promise<import("./exports.js").Program> | undefined} */
let started;

/**
 * @param {string[]} parts to wait for, beyond the first download
 * @returns {Promise<import("./exports.js").Program>}
 */
export async function loadProgram(...parts) {
  started ??= start({ module_or_path: new URL(FIRST_DOWNLOAD, import.meta.url) }).then(() => program);
  await started.catch(() => void (started = undefined));
  if (started && (await Promise.all(parts.map(load))).every(Boolean)) return started;
  throw Object.assign(new Error("Part of sharetree could not be downloaded. Check your connection and reload the page."), { code: "download" });
}

/**
 * @template T
 * @param {() => T} attempt a call into the program, which may find that a part is missing
 * @returns {Promise<T>} what it gives once all that it needs is here
 */
export async function withParts(attempt) {
  for (; ; await settled()) {
    try {
      return attempt();
    } catch (error) {
      if (Object(error).code !== "loading") throw error;
    }
  }
}

/**
 * Fetches what a paste, a link or a further question needs, at the first sign of a reader.
 * @param {EventTarget} target
 */
export function anticipate(target) {
  const fetchMore = () => loadProgram("more").catch(() => {});
  for (const sign of ["pointermove", "pointerdown", "keydown"]) target.addEventListener(sign, fetchMore, { once: true, capture: true });
}

/**
 * As `onTrap`, in a page that may run other programs.
 * @param {() => void} tell
 */
export function onOwnTrap(tell) {
  const folder = new URL(".", new URL(FIRST_DOWNLOAD, import.meta.url)).href;
  onTrap((error) => error.stack?.includes(folder) && tell());
}

/** The whole page, which lies beside this script. */
export const pageAddress = new URL("index.html", import.meta.url).href;
