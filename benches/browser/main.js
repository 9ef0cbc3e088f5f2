// Times every feature through the page, an embed and the JS API, and a d3 drawing beside them.
//
//     node benches/browser/main.js [SCHEDULER] [SHAPE] [NODES] [INTERFACE]
//
// It needs dist/, and the trees that `cargo bench --bench speed -- trees` writes. The shape `real`
// is the listing of 20,001 users that Slurm printed.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { median } from "./clock.js";
import { report } from "./report.js";

/**
 * @typedef {{ scheduler: string, shape: string, nodes: number, file: string, leaf: string,
 *   settings: Record<string, string>, edit: { set: { field: string, value: string } } }} Sample
 * @typedef {{ sample: Sample, way: Way, times: Record<string, number> }} Result
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {"baseline" | "page" | "embed" | "api"} Way
 */

const FOLDER = "target/bench";
const SCHEDULERS = ["slurm", "yarn-capacity", "yarn-fair", "yunikorn"];
const REAL_RUNS = 9;
const ROUNDS = 3;
/** Milliseconds after which a page has stopped moving, and leaves the processor to another. */
const LONGEST_MOTION = 700;

/** @returns {Sample} */
function realSample() {
  const listing = gunzipSync(readFileSync("tests/conformance/large-sshare-alP.txt.gz")).toString();
  writeFileSync(`${FOLDER}/slurm-real.txt`, listing);
  const users = listing.split("\n").map((line) => line.split("|")[1]).filter(Boolean);
  const edit = { set: { field: "shares", value: "77" } };
  return { scheduler: "slurm", shape: "real", nodes: 20_001, file: "slurm-real.txt", settings: {}, leaf: users[users.length >> 1], edit };
}

/** @type {Sample[]} */
const made = JSON.parse(readFileSync(`${FOLDER}/index.json`, "utf8"));
const samples = [realSample(), ...made.filter((sample) => SCHEDULERS.includes(sample.scheduler))];

/** @type {(sample: Sample) => Way[]} Those that the command line asks for. */
function waysFor({ scheduler, shape, nodes }) {
  const ways = /** @type {Way[]} */ ([...(shape === "real" ? ["baseline"] : []), "page", "embed", "api"]);
  return ways.filter((way) => process.argv.slice(2).every((word) => [scheduler, shape, String(nodes), way].includes(word)));
}

const server = spawn(process.execPath, ["www/serve.js", "--port", "0", "."]);
const [address] = String(await once(server.stdout, "data")).match(/http\S+/) ?? [""];
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });

/** @type {(sample: Sample, way: Way) => Promise<{ page: Page, times: Record<string, number> }>} On a freshly loaded page. */
async function use(sample, way) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(address + (way === "page" ? "dist/" : "benches/browser/blank.html"));
  if (way === "page") await page.getByRole("treegrid").waitFor();
  const times = await page.evaluate(async ({ script, sample, way }) => (await import(script))[way](sample), { script: "/benches/browser/interfaces.js", sample, way });
  return { page, times };
}

/**
 * The cost of a move in one page over that in another. They take turns, as a machine's speed drifts.
 * @param {Page[]} pages
 * @returns {Promise<Record<string, number>>}
 */
async function compareMoves(...pages) {
  /** @type {{ seek: number[], step: number[] }[][]} */
  const rounds = [[], []];
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [at, page] of pages.entries()) {
      await page.waitForTimeout(LONGEST_MOTION);
      rounds[at].push(await page.evaluate(async ({ script, round }) => (await import(script)).moves(round), { script: "/benches/browser/explainer.js", round }));
    }
  }
  /** @param {"seek" | "step"} move */
  const ratio = (move) => rounds.map((times) => median(times.flatMap((it) => it[move]))).reduce((first, second) => first / second);
  return { "seek ratio": ratio("seek"), "step ratio": ratio("step") };
}

/** @type {(sample: Sample, way: Way) => Promise<Record<string, number>>} */
async function runOnce(sample, way) {
  const { page, times } = await use(sample, way);
  const smallest = made.find((it) => it.file === sample.file.replace("200000", "20"));
  if (smallest && sample.nodes === 200_000 && way !== "api") {
    const twin = await use(smallest, way);
    Object.assign(times, await compareMoves(page, twin.page));
    await twin.page.close();
  }
  await page.close();
  return times;
}

/** @type {(sample: Sample, ways: Way[]) => Promise<Result[]>} So that a drift in speed falls on all alike. */
async function runInTurns(sample, ways) {
  const runs = ways.map(() => /** @type {Record<string, number>[]} */ ([]));
  for (let round = 0; round < (sample.shape === "real" ? REAL_RUNS : 1); round++) {
    for (const [at, way] of ways.entries()) {
      console.error(`${sample.file}: ${way}`);
      runs[at].push(await runOnce(sample, way));
    }
  }
  return ways.map((way, at) => {
    const medians = Object.keys(runs[at][0]).map((feature) => [feature, median(runs[at].map((run) => run[feature]))]);
    return { sample, way, times: Object.fromEntries(medians) };
  });
}

try {
  /** @type {Result[]} */
  const results = [];
  for (const sample of samples) results.push(...(await runInTurns(sample, waysFor(sample))));
  writeFileSync(`${FOLDER}/browser.json`, JSON.stringify(results));
  report(results);
} finally {
  await browser.close();
  server.kill();
}
