// Prints the brotli weight of what a built site loads before a tree is interactive.
// That is index.html and every file that it names, directly or through another file.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { brotliCompressSync } from "node:zlib";

const BUDGET_BYTES = 236_000;
/** Files that can make the browser load others. */
const LOADERS = /\.(html|js|css)$/;

/**
 * @param {string} site
 * @returns {Set<string>} paths within `site`
 */
function loadedAtStart(site) {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" }).filter(
    (file) => statSync(join(site, file)).isFile() && !file.endsWith(".html"),
  );
  const loaded = new Set(["index.html"]);
  for (const file of loaded) {
    const text = LOADERS.test(file) ? readFileSync(join(site, file), "utf8") : "";
    files.filter((other) => text.includes(basename(other))).forEach((other) => loaded.add(other));
  }
  return loaded;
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
