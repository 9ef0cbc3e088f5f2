// What the specs of config files share: the cases that the real schedulers have confirmed.

import { readFileSync, readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { button, expect } from "./page.js";

/** A case's file, and what the real scheduler makes of it. */
export function confirmed(scheduler, name) {
  const folder = new URL(`../conformance/${scheduler}/cases/${name}/`, import.meta.url);
  const read = (file) => readFileSync(new URL(file, folder), "utf8");
  const file = readdirSync(folder).find((each) => each !== "expected.json");
  return { file, text: read(file), ...JSON.parse(read("expected.json")) };
}

/** The random cases that a real scheduler has answered. */
export function recordedCases(scheduler) {
  const file = new URL(`../conformance/${scheduler}/recorded.jsonl.gz`, import.meta.url);
  return String(gunzipSync(readFileSync(file))).trimEnd().split("\n").map((line) => JSON.parse(line));
}

export function tab(page, name) {
  return page.getByRole("group", { name: "What to show" }).getByRole("button", { name });
}

export function cell(page, path, column) {
  const heading = page.getByRole("rowheader", { name: path.split(".").at(-1), exact: true });
  return page.getByRole("row").filter({ has: heading }).locator(`[data-column="${column}"] .value`);
}

/** A queue's shape of that class in the picture. */
export function drawn(page, kind, path) {
  const name = new RegExp(`^${path.split(".").at(-1)}(\\n|$)`);
  return page.locator(`.tree .${kind}`).filter({ has: page.locator("title", { hasText: name }) });
}

export async function enter(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

export function megabytes({ memory }) {
  return `${memory.toLocaleString("en")} MB`;
}

export function amounts(each) {
  return `${megabytes(each)}, ${each.vcores} vcores`;
}

/** The name and the text of the file that the page saves. It must also be what the page copies. */
export async function exported(page) {
  await tab(page, "Edited file").click();
  const pane = page.locator(".file-pane");
  const [download] = await Promise.all([page.waitForEvent("download"), button(pane, "Download").click()]);
  const text = readFileSync(await download.path(), "utf8");
  await button(pane, "Copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  return { file: download.suggestedFilename(), text };
}
