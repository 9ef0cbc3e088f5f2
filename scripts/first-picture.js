// Draws the opening example for index.html, to be seen while the program downloads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** The example that the page opens on. */
const EXAMPLE = "src/slurm/examples/departments.txt";
/** By the class that page.css shows it under. */
const WIDTHS = { roomy: 1000, narrow: 348 };

/**
 * @param {string} site where the JS API has been built
 * @returns {Promise<string>} HTML
 */
export async function firstPicture(site) {
  /** @type {typeof import("../www/js/api.js")} */
  const { svg } = await import(pathToFileURL(join(site, "engine.js")).href);
  const text = readFileSync(EXAMPLE, "utf8");
  const pictures = Object.entries(WIDTHS).map(([name, width]) => {
    // The page's own sheet colours it, in either theme.
    const picture = svg(text, {}, { width, step: "first" }).replace(/<style>.*<\/style>|<rect class="paper".*?>/gs, "");
    return `<div class="${name}">${picture}</div>`;
  });
  return pictures.join("");
}
