// Times the page, an embed and the JS API on dist/, with a small tree and a large one.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

const RUNS = 5;
const TREES = {
  "22 rows": readFileSync("tests/conformance/slurm/ft-campus/sshare-alP.txt", "utf8"),
  "21,668 rows": gunzipSync(readFileSync("tests/conformance/large-sshare-alP.txt.gz")).toString(),
};

/**
 * Runs in the page. Each time ends once the frame that shows the result has been painted.
 * @param {string} text
 * @returns {Promise<Record<string, number>>}
 */
async function measure(text) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  /** @type {(act: () => unknown, isDone?: () => unknown) => Promise<number>} */
  const time = async (act, isDone = () => true) => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    const start = performance.now();
    await act();
    do await painted();
    while (!isDone());
    return performance.now() - start;
  };
  /** @type {(target: Element, key: string) => unknown} */
  const press = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = await time(
    () => document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    () => document.querySelector(".agreement"),
  );
  const caption = () => document.querySelector(".tree")?.innerHTML;
  const last = caption();
  const step = await time(() => press(document.body, "ArrowLeft"), () => caption() !== last);

  const shares = document.querySelectorAll('[role="row"]')[3].querySelector(".value");
  shares?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  await time(() => {}, () => document.querySelector(".editor input"));
  const input = /** @type {HTMLInputElement} */ (document.querySelector(".editor input"));
  input.value = "77";
  const edit = await time(() => press(input, "Enter"), () => document.querySelector('[data-topic="changes"]'));

  const { evaluate } = await import(new URL("engine.js", location.href).href);
  const api = await time(() => evaluate(text));

  await import(new URL("embed.js", location.href).href);
  const figure = /** @type {HTMLElement & { ready: Promise<unknown> }} */ (document.createElement("share-tree"));
  figure.textContent = text;
  const embed = await time(() => document.body.appendChild(figure).ready);
  return {
    "page: paste to picture": paste,
    "page: step": step,
    "page: edit to repaint": edit,
    "embed: text to picture": embed,
    "JS API: evaluate": api,
  };
}

const server = spawn(process.execPath, ["www/serve.js", "--port", "0"]);
const [address] = String(await once(server.stdout, "data")).match(/http\S+/) ?? [""];
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
try {
  /** @type {Record<string, Record<string, number>>} */
  const medians = {};
  for (const [name, text] of Object.entries(TREES)) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      await page.goto(address);
      await page.getByRole("treegrid").waitFor();
      runs.push(await page.evaluate(measure, text));
      await page.close();
    }
    for (const feature of Object.keys(runs[0])) {
      const times = runs.map((run) => run[feature]).sort((a, b) => a - b);
      (medians[feature] ??= {})[name] = Math.round(times[RUNS >> 1]);
    }
  }
  console.log("Median milliseconds in Chromium, each on a freshly loaded page");
  console.table(medians);
} finally {
  await browser.close();
  server.kill();
}
