// Fetches the files that come with the lessons. scripts/single.js puts their texts in its place.

import { fetched } from "./source.js";

/**
 * @param {string} name without `.yaml`
 * @returns {Promise<string>}
 */
export function lessonFile(name) {
  return fetched(new URL(`lessons/${name}.yaml`, import.meta.url).href, "lesson");
}
