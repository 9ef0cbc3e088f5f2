// Builds the recipes in docs/embedding.md, as they stand there, with the real site generators.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { DIST, HOST_ADDRESS, publish, watch } from "./hosts.js";
import { button, expectValue, recording, row } from "./page.js";

const MANUAL = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8");

/** The fenced blocks under a heading of the manual. */
function recipe(heading) {
  const section = MANUAL.split(`\n## ${heading}\n`)[1].split("\n## ")[0];
  return [...section.matchAll(/```\w+\n([^`]*)```/g)].map((block) => block[1]);
}

test.beforeEach(async ({ context }) => {
  test.slow();
  await context.route((url) => !url.href.startsWith(HOST_ADDRESS), (route) => route.abort());
});

test("MkDocs Material, through instant navigation and a change of palette", async ({ page }) => {
  const [config, figures] = recipe("MkDocs");
  const { folder, address } = publish({
    "docs/index.md": "# Welcome\n\n[To the figures](fairshare.md)\n",
    "docs/fairshare.md": `# Fair share\n\n[Back home](index.md)\n\n${figures}`,
    "docs/sshare.txt": recording("ft-campus"),
  });
  const theme = `
site_name: Cluster
site_url: ${address}site/
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - { scheme: default, toggle: { icon: material/brightness-7, name: Go dark } }
    - { scheme: slate, toggle: { icon: material/brightness-4, name: Go light } }
`;
  cpSync(DIST, join(folder, "docs/sharetree"), { recursive: true });
  execFileSync("mkdocs", ["build", "--quiet", "-f", "-"], { cwd: folder, input: config + theme, stdio: "pipe" });
  const { requests, errors } = watch(page);
  await page.goto(`${address}site/`, { waitUntil: "networkidle" });
  await page.evaluate(() => (window.samePage = true));
  const [first, second] = [0, 1].map((at) => page.locator("share-tree").nth(at));
  for (let visit = 0; visit < 2; visit++) {
    await page.getByRole("link", { name: "To the figures" }).click();
    await expect(row(first, "omar")).toBeAttached();
    await button(first, "First step").click();
    await page.keyboard.press(".");
    await expect(first.locator(".position")).toContainText("Step 2 of");
    await second.scrollIntoViewIfNeeded();
    await expectValue(second, "ada", "FairShare", "0.500000");
    await expect(first.locator(".sharetree")).toHaveCSS("color-scheme", visit ? "dark" : "light");
    await page.getByTitle(visit ? "Go light" : "Go dark").click();
    await expect(first.locator(".sharetree")).toHaveCSS("color-scheme", visit ? "light" : "dark");
    await page.getByRole("link", { name: "Back home" }).click();
    await expect(first).toHaveCount(0);
  }
  expect(await page.evaluate(() => window.samePage)).toBe(true);
  const programs = requests.map((request) => request.url()).filter((url) => url.endsWith(".wasm"));
  expect(programs).toEqual([...new Set(programs)]);
  expect(errors).toEqual([]);
});

test("Sphinx", async ({ page }) => {
  const [config, figure] = recipe("Sphinx");
  const { folder, address } = publish({
    "conf.py": config,
    "index.rst": `Fair share\n==========\n\n${figure}`,
    "_static/sshare.txt": recording("ft-campus"),
  });
  cpSync(DIST, join(folder, "_static/sharetree"), { recursive: true });
  execFileSync("sphinx-build", ["--quiet", "--fail-on-warning", ".", "html"], { cwd: folder });
  await page.goto(`${address}html/`);
  await expect(row(page, "omar")).toBeAttached();
  await page.locator("share-tree").last().scrollIntoViewIfNeeded();
  await expectValue(page.locator("share-tree").last(), "ada", "FairShare", "0.500000");
});
