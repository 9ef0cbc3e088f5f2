import { readFileSync, readdirSync } from "node:fs";
import { DIST, download, linkOf, watch } from "./hosts.js";
import { PHONE, answer, box, button, expect, expectValue, find, largeTree, open, paste, recording, row, test, type } from "./page.js";

const SAMPLES = new URL("../links/samples/", import.meta.url);
const CAMPUS = `me@login:~$ echo hunter2\nhunter2\nme@login:~$ sshare -alP\n${recording("ft-campus")}`;

async function freshPage(browser, address) {
  const page = await (await browser.newContext()).newPage();
  await page.goto(address);
  return page;
}

test("a link opens on its edits, selection and step in a fresh browser", async ({ page, browser, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, CAMPUS);
  await type(page, "omar", "RawUsage", "1300");
  await page.getByRole("slider").fill("9");
  const sentence = await page.locator(".sentence").textContent();
  await button(page, "Copy link").click();
  await expect(page.locator(".names")).toContainText("omar");
  await page.getByRole("dialog").getByRole("button", { name: "Copy link" }).click();
  await expect(page.locator("[data-note=Copied]")).toBeVisible();

  const theirs = await freshPage(browser, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(theirs.locator(".sentence")).toHaveText(sentence);
  await expect(row(theirs, "omar")).toHaveAttribute("aria-selected", "true");
  await expectValue(theirs, "omar", "RawUsage", "1300");
  await button(theirs, "Export").click();
  expect(String((await download(theirs, "Save document")).buffer)).not.toContain("hunter2");
});

test("one click replaces the names, in the link and in its file", async ({ page, browser }) => {
  await open(page, CAMPUS);
  const values = (page) => page.locator(".rows .outcome .value").allTextContents();
  await button(page, "Copy link").click();
  await page.getByLabel("Replace all names").check();
  await expect(page.locator(".names")).toContainText("no real names");
  expect(String((await download(page, "Save as a file")).buffer)).not.toMatch(/omar|hunter2/);
  const theirs = await freshPage(browser, await page.getByLabel("The link").inputValue());
  await theirs.setViewportSize(page.viewportSize());
  await expect(theirs.getByRole("treegrid")).toContainText("account1");
  await expect.poll(() => values(theirs)).toEqual(await values(page));
});

test("a link never destroys the draft, and a reload keeps edits made to it", async ({ page }) => {
  const link = await linkOf(page);
  await open(page, CAMPUS);
  await type(page, "omar", "RawUsage", "1300");
  for (const arrive of [() => page.goto(link), () => page.goto("about:blank").then(() => page.goto(link))]) {
    await arrive();
    await expect(row(page, "dee")).toBeVisible();
    await page.reload();
    await button(page, "Undo").click();
    await expectValue(page, "omar", "RawUsage", "1300");
  }
  await page.goto(link);
  await type(page, "dee", "RawUsage", "77");
  await expect(page.getByText("Draft kept in this tab.")).toBeVisible();
  await page.reload();
  await expectValue(page, "dee", "RawUsage", "77");
});

test("a pasted link and a dropped file open", async ({ page }) => {
  const link = await linkOf(page);
  await open(page, CAMPUS);
  await type(page, "omar", "RawUsage", "1300");
  await button(page, "Export").click();
  const saved = String((await download(page, "Save document")).buffer);
  await button(page.getByRole("dialog"), "Close").click();
  await paste(page, `<${link}>.`);
  await expect(row(page, "dee")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "sharetree.json"));
    return data;
  }, saved);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expectValue(page, "omar", "RawUsage", "1300");
});

test("every frozen link opens", async ({ page, browser, baseURL }) => {
  for (const name of readdirSync(SAMPLES).filter((name) => name.endsWith(".txt"))) {
    const link = readFileSync(new URL(name, SAMPLES), "utf8").trim();
    const theirs = await freshPage(browser, baseURL + link.slice(link.indexOf("#")));
    await expect(button(theirs, "Undo")).toBeEnabled();
    await expect(theirs.getByRole("alert")).toHaveCount(0);
    await theirs.close();
  }
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a cut, damaged or newer link says so and leaves the tree", async ({ page }) => {
  const link = await linkOf(page);
  await open(page, CAMPUS);
  await page.goto(link.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.goto(link.replace("tree=1.e", "tree=1.A"));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await page.goto(link.replace("tree=1.", "tree=9."));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("newer version");
  await expect(row(page, "omar")).toBeVisible();
});

test("text in the paste box survives a reload and a link", async ({ page }) => {
  const link = await linkOf(page);
  await button(page, "Paste your tree").click();
  await page.getByRole("textbox", { name: "Your tree" }).fill("half a thought");
  await expect(page.getByText("Draft kept in this tab.")).toBeVisible();
  await page.goto(link);
  await page.reload();
  await expect(row(page, "dee")).toBeVisible();
  await button(page, "Paste your tree").click();
  await expect(page.getByRole("textbox", { name: "Your tree" })).toHaveValue("half a thought");
});

test("an answer has a link of its own", async ({ page, browser }) => {
  await box(page, "gus").click();
  await button(page, "Link to this answer").first().click();
  const theirs = await freshPage(browser, await page.getByLabel("The link").inputValue());
  await expect(row(theirs, "gus")).toHaveAttribute("aria-selected", "true");
  await expect(theirs.locator(".sentence")).toContainText("The children of root line up");
  await theirs.setViewportSize(PHONE.viewport);
  await expect(answer(theirs, "why")).toBeInViewport({ ratio: 1 });
  await page.getByLabel("Replace all names").check();
  await expect(page.getByRole("dialog")).toContainText("In it, gus is user1.");
});

test("a link to a comparison opens on its answer on a phone, whose button leads to the walk", async ({ page, browser }) => {
  await open(page, CAMPUS);
  await find(page, "cho");
  await button(page, "Compare with another user").click();
  await find(page, "lena");
  await button(answer(page, "ahead"), "Link to this answer").click();
  await expect(page.getByRole("dialog")).toContainText("It opens on this answer");
  const theirs = await (await browser.newContext(PHONE)).newPage();
  await theirs.goto(await page.getByLabel("The link").inputValue());
  await expect(answer(theirs, "ahead")).toBeInViewport({ ratio: 1 });
  await expect(theirs.locator(".sentence")).not.toBeInViewport();
  await button(theirs, "Show the deciding step").tap();
  await expect(theirs.locator(".sentence")).toBeInViewport({ ratio: 1 });
});

test("no link is given that would open to another verdict", async ({ page }) => {
  const keys = ["queues=z,a", "z.capacity=50", "a.capacity=[memory=1024]"];
  await open(page, keys.map((key) => `yarn.scheduler.capacity.root.${key}`).join("\n"));
  await button(page, "Copy link").click();
  await expect(page.getByLabel("The link")).toBeVisible();
  await page.getByLabel("Replace all names").check();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("no link was made");
  await expect(page.getByLabel("The link")).toHaveCount(0);
});

test("a file is offered first on loopback and for a long link, and a link elsewhere", async ({ page, browser, baseURL }) => {
  const first = (page) => page.locator("dialog[open] .primary");
  await button(page, "Copy link").click();
  await expect(first(page)).toHaveText("Save as a file");

  const address = baseURL.replace("127.0.0.1", "published.test");
  const published = await freshPage(browser, `${address}?from=mail`);
  await button(published, "Copy link").click();
  await expect(first(published)).toHaveText("Copy link");
  expect(await published.getByLabel("The link").inputValue()).toContain(`${address}#tree=1.`);
  await button(published.getByRole("dialog"), "Close").click();
  await button(published, "Paste your tree").click();
  await published.locator("[type=file]").setInputFiles({ name: "a", mimeType: "text/plain", buffer: Buffer.from(largeTree()) });
  await expect(published.getByRole("dialog")).toHaveCount(0);
  await button(published, "Copy link").click();
  await expect(published.getByRole("dialog")).toContainText("Mail and chat may cut");
  await expect(first(published)).toHaveText("Save as a file");
});

test("the single file works with no network, and its link holds no path", async ({ browser }) => {
  const page = await (await browser.newContext({ offline: true })).newPage();
  const { errors } = watch(page);
  const address = new URL("sharetree.html", DIST).href;
  await page.goto(address);
  await button(page, "Last step").click();
  await type(page, "dee", "RawUsage", "77");
  const link = await linkOf(page);
  expect(link).toMatch(/^#tree=1\.[\w-]+$/);
  await button(page, "Export").click();
  expect((await download(page, "Save PNG")).name).toBe("sharetree.png");
  await button(page.getByRole("dialog"), "Close").click();
  await button(page, "Embed").click();
  await expect(page.locator("share-tree .sentence")).toBeVisible();
  await expect(page.getByLabel("The snippet")).not.toHaveValue(/file:|sharetree\.html/);
  await expectValue(await freshPage(browser, address + link), "dee", "RawUsage", "77");
  expect(errors).toEqual([]);
});
