import { confirmed, tab } from "./config.js";
import { button, expect, expectAccessible, open, test } from "./page.js";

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
  await check();
}

for (const [scheduler, name] of REFUSED) {
  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing in the panes of ${scheduler}, ${colorScheme}`, async ({ page }) => {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      await tour(page, confirmed(scheduler, name).text, () => expectAccessible(page));
    });
  }

  test.describe("on a phone", () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

    test(`every pane of ${scheduler} fits`, async ({ page }) => {
      const width = () => page.evaluate(() => document.documentElement.scrollWidth);
      await tour(page, confirmed(scheduler, name).text, async () => expect(await width()).toBe(360));
    });
  });
}
