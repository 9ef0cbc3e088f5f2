// Prints the brotli weight of what a built site loads before a tree is interactive.
// That is index.html and every file that it names. A browser test checks that nothing else loads.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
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

/**
 * Prints the weight of a file of the site.
 * @param {string} file
 * @returns {number} bytes
 */
function weigh(file) {
  const bytes = brotliCompressSync(readFileSync(join(site, file))).length;
  console.log(`${kilobytes(bytes).padStart(10)}  ${file}`);
  return bytes;
}

const total = loadedAtStart(site).reduce((sum, file) => sum + weigh(file), 0);
const margin = `${kilobytes(Math.abs(BUDGET_BYTES - total))} ${total > BUDGET_BYTES ? "OVER" : "under"}`;
console.log(
  `${kilobytes(total).padStart(10)}  in all with brotli, ${margin} the budget of ${kilobytes(BUDGET_BYTES)}`,
);
const folder = dirname(loadedAtStart(site).find((file) => file.endsWith(".wasm")) ?? "");
console.log("\nLoaded when needed:");
for (const file of readdirSync(join(site, folder)).filter((file) => file !== "first.wasm")) weigh(join(folder, file));
console.log("\nThe whole program, for the JS API:");
weigh("full/sharetree-www_bg.wasm");
