import { confirmed, tab } from "./config.js";
import { PHONE, button, expect, expectAccessible, open, openAllAnswers, test } from "./page.js";

const REFUSED = [
  ["yarn-capacity", "05-thirds-miss-the-tolerance"],
  ["yarn-fair", "am-share-on-declared-parent"],
  ["yunikorn", "child-gi-above-ancestor-g"],
];

/** Goes through every pane of a refused file, and mends it on the way. */
async function tour(page, text, check) {
  await open(page, text);
  await expect(page.locator(".verdict.bad")).toBeInViewport();
  await check();
  await page.locator(".findings .error").getByRole("button", { name: /^line / }).first().click();
  await expect(page.locator(".line.error").first()).toBeInViewport();
  await check();
  await page.locator(".remark .error .actions button").first().click();
  await tab(page, "Edited file").click();
  await expect(page.locator(".line :is(ins, del)").first()).toBeVisible();
  await check();
  await tab(page, "Settings").click();
  await button(page, "Tree").click();
  await openAllAnswers(page);
  await check();
}

for (const [scheduler, name] of REFUSED) {
  test(`axe finds nothing in the panes of ${scheduler}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize({ width: 1440, height: 2400 });
    await tour(page, confirmed(scheduler, name).text, () => expectAccessible(page));
  });

  test.describe("on a phone", () => {
    test.use(PHONE);

    test(`every pane of ${scheduler} fits`, async ({ page }) => {
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      await tour(page, confirmed(scheduler, name).text, async () => expect(await width()).toBe(360));
    });
  });
}
