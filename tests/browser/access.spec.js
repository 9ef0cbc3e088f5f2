import { box, button, expect, expectAccessible, expectValue, open, paste, recording, test, type, value } from "./page.js";

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.getByRole("slider").fill("7");
    await expectAccessible(page);
    await open(page, recording("ft-campus"));
    await type(page, "omar", "RawUsage", "1300");
    await (await value(page, "ines", "LevelFS")).click();
    await page.locator(".finder input").fill("o");
    await expectAccessible(page);
    await page.getByRole("treegrid").focus();
    await paste(page, "no tree here");
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectAccessible(page);
  });
}

test("the theme can be switched, and stays so", async ({ page }) => {
  await button(page, "Switch light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("everything fits, and works by touch", async ({ page }) => {
    await box(page, "eli").tap();
    await button(page, "Jump to eli").tap();
    await expect(page.locator(".rung.current")).toContainText("1.000");
    await expect(page.locator(".rung.current")).toBeInViewport({ ratio: 1 });
    await (await value(page, "eli", "RawShares")).tap();
    await page.locator(".editor input").fill("0");
    await page.keyboard.press("Enter");
    await expectValue(page, "dee", "FairShare", "1.000000");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await expectAccessible(page);
  });
});
