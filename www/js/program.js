// Loads the compiled program. Everything on one page shares one download of each build.

/** @typedef {import("./exports.js").Program} Program */

/** @type {Promise<Program> | undefined} */
let light;
/** @type {Promise<Program> | undefined} */
let full;

/**
 * @param {string} folder
 * @returns {Promise<Program>}
 */
async function start(folder) {
  const program = await import(new URL(`${folder}sharetree-www.js`, import.meta.url).href);
  await program.default();
  return program;
}

/** The build that has only Slurm, unless the full one has been asked for already. */
export function loadAny() {
  return full ?? (light ??= start("./"));
}

export function loadFull() {
  return (full ??= start("./full/").catch((error) => {
    full = undefined;
    throw error;
  }));
}

/** The whole page, which lies beside this script. */
export const pageAddress = new URL("index.html", import.meta.url).href;
