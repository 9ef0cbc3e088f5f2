// Prints the browser's times, and how they stand against the targets.

/** @typedef {import("./main.js").Result} Result */

const LEAST_LEAD = { read: 10, edit: 30 };
const MOST_GROWTH = 13;
const MOST_STEP_GROWTH = 2;
/** Of a display's 60. */
const LEAST_FRAMES = 55;

/** @param {Result[]} results */
export function report(results) {
  /** @type {(way: string) => Result[]} */
  const through = (way) => results.filter((result) => result.way === way);
  for (const way of new Set(results.map((result) => result.way))) {
    console.log(`\nMilliseconds in Chromium: ${way}`);
    const rounded = (/** @type {Result} */ { times }) => Object.fromEntries(Object.entries(times).map(([feature, time]) => [feature, Number(time.toFixed(feature.endsWith("ratio") ? 1 : 0))]));
    console.table(Object.fromEntries(through(way).map((result) => [result.sample.file.split(".")[0], rounded(result)])));
  }

  const [baseline, ours] = ["baseline", "page"].map((way) => through(way).find(({ sample }) => sample.shape === "real"));
  for (const [feature, least] of baseline && ours ? Object.entries(LEAST_LEAD) : []) {
    const lead = Number(baseline?.times[feature]) / Number(ours?.times[feature]);
    console.log(`${feature}: ${lead.toFixed(1)}x the baseline's speed, for a target of ${least}x${lead < least ? "  MISSED" : ""}`);
  }
  const misses = results.filter(({ sample }) => sample.nodes === 200_000).flatMap((largest) => missesOf(largest, results));
  console.log([`${misses.length} misses at 200,000 nodes`, ...misses].join("\n  "));
}

/**
 * @param {Result} largest
 * @param {Result[]} results
 * @returns {string[]}
 */
function missesOf({ sample, way, times }, results) {
  const tenth = results.find((it) => it.way === way && it.sample.file === sample.file.replace("200000", "20000"));
  return Object.entries(times).flatMap(([feature, time]) => {
    const place = `${sample.scheduler} ${sample.shape}, ${way}, ${feature}`;
    if (feature === "frames a second") return time < LEAST_FRAMES ? [`${place}: ${time.toFixed(0)}`] : [];
    if (feature.endsWith("ratio")) return time > MOST_STEP_GROWTH ? [`${place}: ${time.toFixed(1)}x its time at 20`] : [];
    const growth = time / Number(tenth?.times[feature]);
    return growth > MOST_GROWTH ? [`${place}: ${growth.toFixed(1)}x its time at 20000`] : [];
  });
}
