// Downloads the parts that the program was cut into, each when it is first asked for.

import { initSync } from "compiled-program";

/** How long a failure stands, in milliseconds. Whoever asks after that tries again. */
const SULK = 1000;

/** Fires `settle` when a part has arrived, or has failed to. */
export const downloads = new EventTarget();

/** @type {Map<string, Promise<unknown>>} */
const files = new Map();
/** @type {Map<string, Promise<boolean>>} */
const underWay = new Map();
/** @type {Map<string, boolean>} Whether each part that has settled is here. */
const outcomes = new Map();

/** @param {string} file */
function instantiate(file) {
  const arriving = files.get(file) ?? WebAssembly.instantiateStreaming(fetch(new URL(file, import.meta.url)), { first: initSync() });
  arriving.catch(() => files.delete(file));
  files.set(file, arriving);
  return arriving;
}

/**
 * @param {string} part
 * @returns {Promise<boolean>} whether it is here
 */
export function load(part) {
  if (outcomes.get(part)) return Promise.resolve(true);
  const loading =
    underWay.get(part) ??
    Promise.all((PARTS[part] ?? []).map(instantiate))
      .then(() => true, () => false)
      .then((arrived) => {
        outcomes.set(part, arrived);
        underWay.delete(part);
        if (!arrived) setTimeout(() => outcomes.get(part) || outcomes.delete(part), SULK);
        else for (const base of basesOf(part)) outcomes.set(base, true);
        downloads.dispatchEvent(new Event("settle"));
        return arrived;
      });
  underWay.set(part, loading);
  return loading;
}

/** @param {string} part */
const basesOf = (part) => Object.keys(PARTS).filter((base) => PARTS[part].includes(PARTS[base][0]));

export const settled = () => Promise.all(underWay.values());

/**
 * What the program calls to ask for a part. It hears at once of one that has settled.
 * @param {string} part
 * @returns {(callback: number, data: number) => void}
 */
export const loaderOf = (part) => (callback, data) => {
  const tell = (/** @type {boolean} */ arrived) => initSync().__indirect_function_table.get(callback)(data, arrived);
  const outcome = outcomes.get(part);
  if (outcome === undefined) load(part).then(tell);
  else tell(outcome);
};
