import { download } from "./hosts.js";
import { button, expect, expectValue, largeTree, open, paste, recording, row, test, type } from "./page.js";

const storedTexts = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("sharetree"));
    return result(database.transaction("texts").objectStore("texts").count());
  });

async function forget(page) {
  await button(page, "Forget").click();
  await button(page, "Forget it").click();
  await expect(page.getByText("Nothing leaves your browser.")).toBeVisible();
}

test("a reload keeps the tree, its edits and what can be undone", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await type(page, "omar", "RawUsage", "1300");
  await button(page, "Examples").click();
  await page.locator(".examples button:not(.sign-post)").first().click();
  await expect(row(page, "dee")).toBeVisible();
  await expect(page.getByText("Draft kept in this tab.")).toBeVisible();
  await page.reload();
  await button(page, "Undo").click();
  await expectValue(page, "omar", "RawUsage", "1300");
  await button(page, "Undo").click();
  await expectValue(page, "omar", "RawUsage", "0");
});

test("a large draft survives a reload, and can be forgotten", async ({ page }) => {
  await open(page, largeTree());
  await type(page, "user04537", "RawShares", "77");
  await page.reload();
  await expectValue(page, "user04537", "RawShares", "77");
  await forget(page);
  await expect.poll(() => storedTexts(page)).toBe(0);
  await page.reload();
  await expect(row(page, "dee")).toBeVisible();
});

test("a draft that is stored in several pieces comes back whole, and is forgotten whole", async ({ page }) => {
  const text = `<!-- ${"€ ".repeat(2_300_000)}-->\n<allocations><queue name="last"/></allocations>\n`;
  await open(page, text);
  // Three pieces, and the example that Undo leads to.
  expect(await storedTexts(page)).toBe(4);
  await page.reload();
  await expect(row(page, "last")).toBeVisible();
  await button(page, "Export").click();
  const saved = await download(page, "Save document");
  expect(JSON.parse(saved.buffer).draft.text === text).toBe(true);
  await page.keyboard.press("Escape");
  await forget(page);
  await expect.poll(() => storedTexts(page)).toBe(0);
});

test("a new tab starts afresh, and a duplicate has a draft of its own", async ({ page, context }) => {
  await open(page, recording("ft-campus"));
  const fresh = await context.newPage();
  await fresh.goto(".");
  await expect(row(fresh, "dee")).toBeVisible();
  // A window that a page opens gets a copy of its session, as a duplicated tab does.
  const opening = context.waitForEvent("page");
  await page.evaluate(() => void window.open(location.href));
  const duplicate = await opening;
  await type(duplicate, "omar", "RawUsage", "1300");
  await forget(duplicate);
  await page.reload();
  await expectValue(page, "omar", "RawUsage", "0");
});

test("unreadable text is kept with its line, beside the old tree", async ({ page }) => {
  const text = "Account|User|RawShares|RawUsage\nroot|||\n root|ann|1|10\n root|bob|many|20\n";
  await paste(page, text);
  await expect(page.getByRole("alert")).toContainText("line 4");
  const box = page.getByRole("textbox", { name: "Your tree" });
  await expect(box).toHaveValue(text);
  await page.keyboard.press("Escape");
  await expect(row(page, "dee")).toBeVisible();
  await expect(page.getByText("Draft kept in this tab.")).toBeVisible();
  await page.reload();
  await expect(row(page, "dee")).toBeVisible();
  await button(page, "Paste your tree").click();
  await expect(box).toHaveValue(text);
  await box.fill(text.replace("many", "1"));
  await button(page, "Explain it").click();
  await expectValue(page, "bob", "FairShare", "0.500000");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a file can be picked or dropped, and the command copied", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Paste your tree").click();
  await page.getByRole("dialog").getByRole("button", { name: "Copy" }).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("sshare -alP");
  const buffer = Buffer.from(recording("ft-campus"));
  await page.locator("[type=file]").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(row(page, "omar")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "b.txt"));
    return data;
  }, recording("ft-tie-sibling-users"));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(row(page, "lab")).toBeVisible();
});

test("a file may be UTF-16, as PowerShell writes it", async ({ page }) => {
  await button(page, "Paste your tree").click();
  const buffer = Buffer.from("\ufeffUser,Shares,Usage\r\nzoë,1,5\r\n", "utf16le");
  await page.locator("[type=file]").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
  await expect(row(page, "zoë")).toBeVisible();
});

test("a long reading shows progress, and can be cancelled", async ({ page }) => {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 20 });
  // Clicked from inside the page, so that the reading cannot end first.
  const cancelled = page.evaluate(async () => {
    while (!document.querySelector("progress")?.value) await new Promise((go) => setTimeout(go));
    document.querySelector(".reading button").click();
  });
  await paste(page, largeTree());
  await cancelled;
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(row(page, "dee")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
});

test("a draft that the browser has thrown away is reported", async ({ page, baseURL }) => {
  await open(page, recording("ft-campus"));
  const browser = await page.context().newCDPSession(page);
  const { origin } = new URL(baseURL);
  await browser.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("no longer has this tab's draft");
});

test("a scheduler's name leads back to the reader's own tree, with its edits", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await type(page, "omar", "RawUsage", "1300");
  await button(page, "YuniKorn").click();
  await expect(row(page, "research")).toBeVisible();
  for (let clicks = 0; clicks < 2; clicks++) {
    await button(page, "Slurm").click();
    await expectValue(page, "omar", "RawUsage", "1300");
  }
  await button(page, "Undo").click();
  await expect(row(page, "research")).toBeVisible();
});
