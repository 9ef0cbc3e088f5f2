import { cell, enter, tab } from "./config.js";
import { download } from "./hosts.js";
import { answer, ask, button, expect, open, paste, row, test } from "./page.js";

const QUEUES = Array.from({ length: 3000 }, (_, at) => `q${at}`);
const CONFIG = [`queues=${QUEUES}`, ...QUEUES.map((queue) => `${queue}.capacity=1w`)]
  .map((line) => `yarn.scheduler.capacity.root.${line}\n`)
  .join("");

/** Makes every slice of work seem slow, and holds each job at its eighth pause. Returns a way to let all go on. */
async function holdWork(page) {
  const release = await page.evaluateHandle(() => {
    const [{ now }, { postMessage }, held] = [Date, MessagePort.prototype, []];
    let [ahead, pauses] = [0, 0];
    Date.now = () => now() + (ahead += 40);
    MessagePort.prototype.postMessage = function (message) {
      if (++pauses % 8) postMessage.call(this, message);
      else held.push(() => postMessage.call(this, message));
    };
    return () => {
      [Date.now, MessagePort.prototype.postMessage] = [now, postMessage];
      held.forEach((post) => post());
    };
  });
  return () => release.evaluate((release) => release());
}

async function expectProgress(within) {
  await expect.poll(() => within.getByRole("progressbar").evaluate((bar) => bar.position)).toBeGreaterThan(0);
}

const capacity = (page, queue) => cell(page, queue, "capacity");
const editor = (page) => page.locator(".editor input");

async function setCapacity(page, queue, text) {
  await capacity(page, queue).click();
  await enter(editor(page), text);
}

test.beforeEach(({ page }) => open(page, CONFIG));

test("slow edits show progress, and all that is typed meanwhile follows them", async ({ page }) => {
  const release = await holdWork(page);
  await setCapacity(page, "q0", "5w");
  await expectProgress(page.locator(".notice"));
  await setCapacity(page, "q1", "7w");
  await expect(page.locator(".notice")).toContainText("Making 2 changes");
  await expect(capacity(page, "q0")).toHaveText("1w");
  await capacity(page, "q2").click();
  await editor(page).fill("9");

  await release();
  await expect(capacity(page, "q1")).toHaveText("7w");
  await expect(capacity(page, "q0")).toHaveText("5w");
  await page.keyboard.type("w\n");
  await expect(capacity(page, "q2")).toHaveText("9w");
  for (let undos = 0; undos < 2; undos++) await button(page, "Undo").click();
  await expect(capacity(page, "q1")).toHaveText("1w");
  await expect(capacity(page, "q0")).toHaveText("5w");
});

test("a cancelled edit leaves the tree as it was", async ({ page }) => {
  const release = await holdWork(page);
  await setCapacity(page, "q0", "5w");
  await button(page.locator(".notice"), "Cancel").click();
  await release();
  await setCapacity(page, "q1", "7w");
  await expect(capacity(page, "q1")).toHaveText("7w");
  await expect(capacity(page, "q0")).toHaveText("1w");
});

test("a long saved file shows progress while it is unpacked, and can be cancelled there", async ({ page }) => {
  const text = `<!-- ${"remark ".repeat(600_000)}-->\n<allocations><queue name="last"/></allocations>\n`;
  const file = JSON.stringify({ sharetree: 1, draft: { text } });
  const release = await holdWork(page);
  await paste(page, file);
  await expectProgress(page.locator(".notice"));
  await button(page.locator(".notice"), "Cancel").click();
  await release();
  await setCapacity(page, "q1", "7w");
  await expect(capacity(page, "q1")).toHaveText("7w");
  await paste(page, file);
  await expect(row(page, "last")).toBeVisible();
});

test("the paste box makes way for the progress of a chosen file", async ({ page }) => {
  await button(page, "Paste your tree").click();
  await holdWork(page);
  const buffer = Buffer.from(CONFIG.replaceAll("1w", "2w"));
  await page.locator("dialog input[type=file]").setInputFiles({ name: "queues.txt", mimeType: "text/plain", buffer });
  await button(page.locator(".notice"), "Cancel").click();
  await expect(page.locator(".notice")).toHaveCount(0);
  await expect(capacity(page, "q0")).toHaveText("1w");
});

test("a draft whose reading is cancelled says how to get it back", async ({ page }) => {
  await page.addInitScript(() => {
    const { now } = Date;
    const { postMessage } = MessagePort.prototype;
    let ahead = 0;
    Date.now = () => now() + (ahead += 40);
    MessagePort.prototype.postMessage = () => {};
    window.letGo = () => ([Date.now, MessagePort.prototype.postMessage] = [now, postMessage]);
  });
  await page.reload();
  await button(page.locator(".notice"), "Cancel").click();
  await expect(page.getByRole("alert")).toContainText("Undo brings back your draft.");
  await page.evaluate(() => void window.letGo());
  await button(page, "Undo").click();
  await expect(capacity(page, "q0")).toHaveText("1w");
});

test("a slow answer shows progress in its card, and stops when that is closed", async ({ page }) => {
  const release = await holdWork(page);
  await expectProgress(await ask(page, "convert"));
  await ask(page, "convert");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expectProgress(await ask(page, "convert"));
  await release();
  await expect(answer(page, "convert")).toContainText("In weights: it is written so already.");
  await expect(answer(page, "convert").getByRole("heading").getByRole("button")).toBeFocused();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a slow link can be cancelled, and no link with names is on offer once they are to be replaced", async ({ page }) => {
  const dialog = page.getByRole("dialog");
  let release = await holdWork(page);
  await button(page, "Copy link").click();
  await expectProgress(dialog);
  await button(dialog, "Cancel").click();
  await expect(dialog).toHaveCount(0);
  await button(page, "Copy link").click();
  await release();
  await expect(dialog).toContainText("It carries 3,000 names");

  release = await holdWork(page);
  await dialog.getByLabel("Replace all names").check();
  await expectProgress(dialog);
  await expect(button(dialog, "Copy link")).toHaveCount(0);
  await release();
  await expect(dialog).toContainText("It carries no real names");
  await expect(dialog.getByLabel("Replace all names")).toBeFocused();
  await button(dialog, "Copy link").click();
  const link = await dialog.getByRole("textbox", { name: "The link" }).inputValue();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(link);
});

test("a link that is asked for during an edit has that edit", async ({ page }) => {
  const release = await holdWork(page);
  await setCapacity(page, "q0", "5w");
  await button(page, "Copy link").click();
  await release();
  await expect(capacity(page, "q0")).toHaveText("5w");
  const { draft } = JSON.parse((await download(page, "Save as a file")).buffer);
  expect(draft.edits).toHaveLength(1);
});

test("a slow export is saved when it is ready, and copied at a second press", async ({ page }) => {
  const dialog = page.getByRole("dialog");
  await button(page, "Export").click();
  let release = await holdWork(page);
  await button(dialog, "Save CSV").click();
  await expectProgress(dialog);
  await button(dialog, "Cancel").click();
  const saved = download(page, "Save CSV");
  await expectProgress(dialog);
  await release();
  expect(String((await saved).buffer).trimEnd().split("\n")).toHaveLength(QUEUES.length + 2);

  release = await holdWork(page);
  await button(dialog, "Copy Markdown").click();
  await expectProgress(dialog);
  await release();
  await button(dialog, "Ready: Copy Markdown").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("| root.q2999 |");
});

test("the edited file shows progress until it is written", async ({ page }) => {
  await setCapacity(page, "q0", "5w");
  await expect(answer(page, "changes")).toContainText("5w");
  const release = await holdWork(page);
  await tab(page, "Edited file").click();
  await expectProgress(page.locator(".sheet"));
  await release();
  await expect(page.locator(".file-pane")).toContainText("1 line added, 1 removed");
});

test("leaving while an edit is being made asks first, and afterwards does not", async ({ page }) => {
  const asked = [];
  page.on("dialog", (dialog) => (asked.push(dialog.type()), dialog.dismiss()));
  const release = await holdWork(page);
  await setCapacity(page, "q0", "5w");
  await expectProgress(page.locator(".notice"));
  await page.evaluate(() => location.reload());
  await expect.poll(() => asked).toEqual(["beforeunload"]);
  await release();
  await expect(capacity(page, "q0")).toHaveText("5w");
  await page.reload();
  await expect(capacity(page, "q0")).toHaveText("5w");
  expect(asked).toHaveLength(1);
});
