import { button, expect, exposeMemory, largeTree, open, paste, recording, row, test } from "./page.js";

/** A page whose program can be left without memory, so that its next large allocation traps. */
async function starvable(browser) {
  const page = await browser.newPage();
  await exposeMemory(page);
  await page.addInitScript(() => {
    const PAGE = 65_536;
    window.leaveMegabytes = (count) => window.memory.grow(PAGE - window.memory.buffer.byteLength / PAGE - count * 16);
  });
  return page;
}

test("a trap hands the text back, and the draft from before it is kept", async ({ browser, baseURL }) => {
  const page = await starvable(browser);
  await page.goto(baseURL);
  await expect(row(page, "dee")).toBeVisible();
  await open(page, recording("ft-campus"));
  // Enough for the text, and not for its rows.
  await page.evaluate(() => window.leaveMegabytes(7));
  const text = largeTree();
  await paste(page, text);
  await expect(page.getByRole("dialog")).toContainText("RuntimeError");
  expect((await page.getByRole("textbox", { name: "Your text" }).inputValue()) === text).toBe(true);
  await button(page, "Reload with my draft").click();
  await expect(row(page, "omar")).toBeVisible();
  await page.close();
});

for (const [what, megabytes] of [["text", 0], ["rows", 7]]) {
  test(`a figure with no room for its ${what} says that it has stopped`, async ({ browser, baseURL }) => {
    const page = await starvable(browser);
    await page.goto(`${baseURL}frame.html`);
    await page.locator("share-tree").evaluate((figure, text) => figure.load(text), recording("ft-campus"));
    await page.evaluate((count) => window.leaveMegabytes(count), megabytes);
    await page.locator("share-tree").evaluate((figure, text) => void figure.load(text).catch(() => {}), largeTree());
    await expect(page.getByRole("alert")).toContainText("This figure has stopped");
    await page.close();
  });
}

test("a figure's long reading shows progress, and can be cancelled", async ({ page }) => {
  await page.goto("frame.html");
  await page.locator("share-tree").evaluate((figure, text) => figure.load(text), recording("ft-campus"));
  const browser = await page.context().newCDPSession(page);
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 20 });
  const code = await page.locator("share-tree").evaluate(async (figure, text) => {
    const outcome = figure.load(text).catch((error) => error.code);
    while (!figure.shadowRoot.querySelector("progress")) await new Promise((go) => setTimeout(go));
    figure.shadowRoot.querySelector(".waiting button").click();
    return outcome;
  }, largeTree());
  expect(code).toBe("cancelled");
  await browser.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  await page.getByRole("button", { name: "Read it again" }).click();
  await expect(page.getByRole("treegrid")).toHaveAttribute("aria-rowcount", /^2\d{4}$/);
});
