// What the specs on links and embedding share: host pages, downloads and awkward names.

import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { button } from "./page.js";

export const { HOST_FOLDER, HOST_ADDRESS, OTHER_ADDRESS } = process.env;
export const DIST = new URL("../../dist/", import.meta.url);

export const AWKWARD_NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "$(id)", "</text></svg>&amp;"];
export const AWKWARD_TREE = `Account|User|RawShares|RawUsage\nroot|||\n${AWKWARD_NAMES.map((name, at) => ` root|${name}|1|${at}\n`).join("")}`;

/** A listing whose reader is in a later part. */
export const YAML = readFileSync(new URL("../conformance/slurm/ft-partitions/24.11/sshare-a-yaml.txt", import.meta.url), "utf8");

/** Puts files in a new folder of the static host. */
export function publish(files) {
  const name = randomUUID();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(HOST_FOLDER, name, path)), { recursive: true });
    writeFileSync(join(HOST_FOLDER, name, path), text);
  }
  return { folder: join(HOST_FOLDER, name), address: `${HOST_ADDRESS}${name}/` };
}

/** Clicks a button, and returns the name and the bytes of the file that it saves. */
export async function download(page, label) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
}

/** The link that the page's dialog offers. */
export async function linkOf(page) {
  await button(page, "Copy link").click();
  const link = await page.getByRole("textbox", { name: "The link" }).inputValue();
  await button(page.getByRole("dialog"), "Close").click();
  return link;
}

/** Lists a page's requests and errors as they come. */
export function watch(page) {
  const seen = { requests: [], errors: [] };
  page.on("request", (request) => seen.requests.push(request));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (line) => line.type() === "error" && seen.errors.push(line.text()));
  return seen;
}
