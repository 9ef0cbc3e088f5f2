// Uses the npm package in the folder that scripts/try-packages has installed it in.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { button, expectValue, printed, recording } from "./page.js";
import config from "./playwright.config.js";
import { serve } from "./servers.js";

const folder = process.argv[2];
const text = recording("ft-campus");
const script = `import { link } from "sharetree"; console.log(link(process.argv[1]));`;
const fragment = execFileSync("node", ["--input-type=module", "-e", script, text], { cwd: folder, encoding: "utf8" }).trim();
const omar = printed(text).find((row) => row.User === "omar").FairShare;

const { executablePath } = config.projects.find((project) => project.name === "chromium").use.launchOptions;
const browser = await chromium.launch({ executablePath });
const { address, stop } = await serve(join(folder, "node_modules/.bin/sharetree-serve"));
try {
  const page = await browser.newPage({ viewport: config.use.viewport });
  await page.goto(address + fragment);
  await expectValue(page, "omar", "FairShare", omar);
  await button(page, "Export").click();
  await expect(button(page, "Save SVG")).toBeVisible();
  await page.goto(`${address}frame.html${fragment}`);
  await expectValue(page, "omar", "FairShare", omar);
  console.log(`The package in ${folder} works.`);
} finally {
  stop();
  await browser.close();
}
