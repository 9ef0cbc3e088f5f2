import { readFileSync } from "node:fs";
import { DIST, YAML, linkOf, watch } from "./hosts.js";
import { box, button, expect, expectValue, open, paste, recording, row, test, type } from "./page.js";

const INDEX = readFileSync(new URL("index.html", DIST), "utf8");
const isQuickBuild = INDEX.includes("full/");
const PARTS = /program-\w+\/(?!first)/;

test("the example and a paste of sshare -alP need only the files that are weighed", async ({ browser, baseURL }) => {
  const page = await browser.newPage();
  const { requests } = watch(page);
  await page.goto(baseURL, { waitUntil: "networkidle" });
  await expect(row(page, "dee")).toBeVisible();
  const names = requests.map((request) => request.url().slice(baseURL.length)).filter(Boolean);
  expect(names.filter((name) => !INDEX.includes(`${name}"`))).toEqual([]);
  expect(new Set(names).size).toBe(names.length);

  await page.route(PARTS, () => {});
  await paste(page, recording("ft-campus"));
  await row(page, "omar").getByRole("rowheader").click();
  await expect(page.locator('[data-topic="why"]')).toContainText("omar has run nothing");
  await type(page, "omar", "RawShares", "77");
  await expectValue(page, "omar", "RawShares", "77");
});

test("the example is drawn before the program arrives", async ({ browser, baseURL }) => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", () => {});
  await page.goto(baseURL, { waitUntil: "domcontentloaded" });
  const picture = page.getByRole("img");
  await expect(picture).toContainText("physics");
  const names = await picture.locator(".name").allTextContents();
  await page.unrouteAll();
  await page.reload();
  await expect(page.locator(".stage .tree .name")).toHaveText(names);
});

test("what is asked for before its part is here appears when it arrives", async ({ browser, baseURL }) => {
  test.skip(isQuickBuild, "The quick build is in one piece.");
  const page = await browser.newPage();
  const held = [];
  await page.route(PARTS, (route) => held.push(route));
  await page.goto(baseURL);
  await page.locator('[data-topic="good"] button').click();
  await button(page, "Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("Loading");
  await Promise.all(held.map((route) => route.continue()));
  await expect(page.getByRole("textbox", { name: "The link" })).toHaveValue(/#tree=/);
  await expect(page.locator('[data-topic="good"]')).toContainText("rank");
});

test("text for a later part opens, with the earlier work one undo away", async ({ page }) => {
  await button(page, "Last step").click();
  await type(page, "dee", "RawUsage", "77");
  await paste(page, YAML);
  await expect(row(page, "ana · gpu")).toBeVisible();
  await expect(page.getByText("Draft kept in this tab.")).toBeVisible();
  await page.reload();
  await expect(row(page, "ana · gpu")).toBeVisible();
  await button(page, "Undo").click();
  await expectValue(page, "dee", "RawUsage", "77");
  await button(page, "Undo").click();
  await expectValue(page, "dee", "RawUsage", "100");
});

test("a dialog of a later part opens on the same view, and the draft can still be forgotten", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await row(page, "omar").getByRole("rowheader").click();
  await page.getByRole("slider").fill("5");
  await button(page, "Export").click();
  await expect(page.getByRole("dialog")).toContainText("Step 6");
  await button(page.getByRole("dialog"), "Close").click();
  await expect(box(page, "omar")).toHaveClass(/selected/);
  await button(page, "Forget").click();
  await button(page, "Forget it").click();
  const stored = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      return result((await result(indexedDB.open("sharetree"))).transaction("texts").objectStore("texts").count());
    });
  await expect.poll(stored).toBe(0);
});

test("each scheduler's tab opens its example, undoably", async ({ page }) => {
  const [slurm, ...others] = await page.getByRole("navigation", { name: "Schedulers" }).getByRole("button").all();
  async function visit(tab, ownRow) {
    await tab.click();
    await expect(tab).toHaveAttribute("aria-current", "true");
    await expect(page.locator(".position")).toContainText("Step 1 of");
    await button(page, "Undo").click();
    await expect(row(page, ownRow)).toBeVisible();
  }
  await open(page, '<allocations><queue name="mine"/></allocations>');
  await expect(row(page, "mine")).toBeVisible();
  await visit(slurm, "mine");
  await page.getByRole("button", { name: "Forget" }).click();
  await button(page, "Forget it").click();
  await open(page, recording("ft-campus"));
  await expect(row(page, "omar")).toBeVisible();
  for (const tab of others.reverse()) await visit(tab, "omar");
});

test("each scheduler's link opens afresh, in the page and in a figure", async ({ page, browser }) => {
  for (const tab of await page.getByRole("navigation", { name: "Schedulers" }).getByRole("button").all()) {
    await tab.click();
    await expect(tab).toHaveAttribute("aria-current", "true");
    await page.getByRole("slider").fill("3");
    await expect(page.locator(".position")).toContainText("Step 4 of");
    const [sentence, link] = [await page.locator(".sentence").textContent(), await linkOf(page)];
    for (const address of [link, link.replace("#", "frame.html#")]) {
      const theirs = await browser.newPage();
      await theirs.goto(address);
      await expect(theirs.locator(".sentence")).toHaveText(sentence);
      await theirs.close();
    }
  }
});

test("text is kept when its part cannot be had, and opens once it can", async ({ browser, baseURL }) => {
  test.skip(isQuickBuild, "The quick build is in one piece.");
  const page = await browser.newPage();
  await page.route(PARTS, (route) => route.abort());
  await page.goto(baseURL);
  await expect(row(page, "dee")).toBeVisible();
  await paste(page, YAML);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("could not be downloaded");
  await expect(page.getByRole("textbox", { name: "Your tree" })).toHaveValue(YAML);
  await page.unrouteAll();
  await expect(async () => {
    await button(page, "Explain it").click();
    await expect(row(page, "ana · gpu")).toBeVisible({ timeout: 2000 });
  }).toPass();
});

test("a draft outlives a failed download, and a paste that comes before it is back", async ({ page: first, context, baseURL }) => {
  test.skip(isQuickBuild, "The quick build is in one piece.");
  await first.close();
  const page = await context.newPage();
  await page.goto(baseURL);
  await expect(row(page, "dee")).toBeVisible();
  await open(page, YAML);
  await page.route("**/configs.wasm", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");

  await page.unrouteAll();
  const held = [];
  await page.route(PARTS, (route) => held.push(route));
  await page.reload();
  await expect(button(page, "Paste your tree")).toBeVisible();
  await paste(page, recording("ft-campus"));
  await page.route(PARTS, (route) => route.continue());
  await Promise.all(held.map((route) => route.continue()));
  await expect(row(page, "omar")).toBeVisible();
  await expect(async () => {
    await button(page, "Undo").click({ timeout: 1000 });
    await expect(row(page, "ana · gpu")).toBeVisible({ timeout: 3000 });
  }).toPass();
});

test("a lesson downloads no scheduler but its own", async ({ browser, baseURL }) => {
  test.skip(isQuickBuild, "The quick build is in one piece.");
  for (const [lesson, schedulers] of [["fair-tree", []], ["water", ["fair"]]]) {
    const page = await browser.newPage();
    const { requests } = watch(page);
    await page.goto(`${baseURL}#lesson=${lesson}`);
    await expect(page.locator(".lesson")).toBeVisible();
    expect(requests.flatMap((request) => request.url().match(/(capacity|fair|yunikorn)\.wasm$/)?.[1] ?? [])).toEqual(schedulers);
  }
});
