// Prints the brotli weight of what a built site loads before a tree is interactive.
// That is index.html and every file that it names. A browser test checks that nothing else loads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

const BUDGET_BYTES = 236_000;

/**
 * @param {string} site
 * @returns {string[]} paths within `site`
 */
function loadedAtStart(site) {
  const named = readFileSync(join(site, "index.html"), "utf8").matchAll(/(?:href|src)="(.*?)"/g);
  return ["index.html", ...Array.from(named, (name) => name[1])];
}

/**
 * @param {number} bytes
 * @returns {string}
 */
function kilobytes(bytes) {
  return `${(bytes / 1000).toFixed(1)} KB`;
}

const site = process.argv[2] ?? "dist";
let total = 0;
for (const file of loadedAtStart(site)) {
  const bytes = brotliCompressSync(readFileSync(join(site, file))).length;
  total += bytes;
  console.log(`${kilobytes(bytes).padStart(10)}  ${file}`);
}
const margin = `${kilobytes(Math.abs(BUDGET_BYTES - total))} ${total > BUDGET_BYTES ? "OVER" : "under"}`;
console.log(
  `${kilobytes(total).padStart(10)}  in all with brotli, ${margin} the budget of ${kilobytes(BUDGET_BYTES)}`,
);
const full = brotliCompressSync(readFileSync(join(site, "full/sharetree-www_bg.wasm"))).length;
console.log(`${kilobytes(full).padStart(10)}  the full build, which loads when it is needed`);
