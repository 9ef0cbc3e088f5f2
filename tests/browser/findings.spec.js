import { box, expect, largeTree, open, printed, recording, row, test } from "./page.js";

test("after a paste, how it compares and what is wrong are in view", async ({ page }) => {
  const text = recording("ft-campus");
  await box(page, "bo").click();
  await page.locator(".settings").scrollIntoViewIfNeeded();
  await open(page, text);
  await expect(page.locator(".agreement.good")).toBeInViewport({ ratio: 1 });
  const { FairShare } = printed(text).find((each) => each.User === "omar");
  await open(page, text.replace(`|${FairShare}|`, "|0.123456|"));
  await expect(page.locator(".agreement.bad")).toBeInViewport({ ratio: 1 });
  await expect(page.locator(".findings .warning").first()).toBeInViewport();
});

test("a value that can only be repeated reads as pasted", async ({ page }) => {
  await open(page, recording("ft-campus", "user-sshare.txt"));
  const fairShare = row(page, "kofi").first().locator(".outcome");
  const expected = printed(recording("ft-campus")).find((each) => each.User === "kofi");
  await expect(fairShare).toHaveText(`${expected.FairShare}†`);
  await expect(fairShare).toHaveAttribute("title", /^As pasted/);
  await expect(page.locator(".signs")).toContainText("† as pasted");
});

test("a hover changes nothing but its own mark", async ({ page }) => {
  await open(page, largeTree());
  const rows = page.locator(".rows > *");
  await rows.nth(1).hover();
  await page.locator(".explainer").evaluate((explainer) => {
    window.changes = new Set();
    const note = (records) => records.forEach((each) => window.changes.add(each.attributeName));
    new MutationObserver(note).observe(explainer, { subtree: true, attributes: true, childList: true });
  });
  await rows.nth(3).hover();
  await expect(rows.nth(3)).toHaveAttribute("data-hover");
  await expect(rows.nth(1)).not.toHaveAttribute("data-hover");
  expect(await page.evaluate(() => [...window.changes])).toEqual(["data-hover"]);
});
