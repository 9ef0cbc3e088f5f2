import { add, box, button, expect, expectValue, find, holdTimers, open, paste, printed, recorded, recording, row, test, type, value } from "./page.js";

test("an edit moves the results, and undo brings back Slurm's", async ({ page }) => {
  await open(page, recording("ft-campus", "sshare-al.txt"));
  const [ines, omar] = ["ines", "omar"].map((user) => recorded("ft-campus", user));
  // These two are alone in their account, so the heavier user takes the lower rank.
  await type(page, "omar", "RawUsage", "1300");
  await expectValue(page, "omar", "FairShare", ines);
  await expectValue(page, "ines", "FairShare", omar);
  await expect(row(page, "omar").locator(".was.down")).toHaveText(omar);
  await page.keyboard.press("ControlOrMeta+z");
  await expectValue(page, "omar", "FairShare", omar);
  await button(page, "Redo").click();
  await expectValue(page, "omar", "FairShare", ines);
});

test("a drag is one step to undo", async ({ page }) => {
  const usage = await value(page, "eli", "RawUsage");
  await usage.hover();
  const { x, y } = await usage.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 160, y + 10, { steps: 8 });
  await expectValue(page, "dee", "FairShare", "1.000000");
  await page.mouse.up();
  await expect(page.locator(".editor")).toHaveCount(0);
  await expect(page.locator(".edits")).toHaveText("1 edit");
  await button(page, "Undo").click();
  await expect(usage).toHaveText("50");
});

test("a tree built by hand gives what Slurm gave for it", async ({ page }) => {
  await button(page, "Paste your tree").click();
  await button(page, "Build by hand").click();
  await add(page, "user", "admin");
  await add(page, "account", "lab");
  const users = printed(recording("ft-tie-sibling-users")).slice(3);
  for (const user of users) {
    await add(page, "user", user.User);
    await type(page, user.User, "RawUsage", user.RawUsage);
  }
  for (const user of users) {
    await find(page, user.User);
    await expectValue(page, user.User, "FairShare", user.FairShare);
  }
});

test("rename, move, parent and delete", async ({ page }) => {
  await box(page, "dee").click();
  await button(page, "Rename").click();
  await page.locator(".tools input").fill("<b>dot</b>");
  await page.keyboard.press("Enter");
  await expect(box(page, "<b>dot</b>")).toBeVisible();
  await button(page, "Move").click();
  await box(page, "chemistry").click();
  await expectValue(page, "fay", "NormShares", "0.333333");
  await (await value(page, "fay", "RawShares")).click();
  await button(page, "parent").click();
  await expectValue(page, "fay", "RawShares", "parent");
  await button(page, "Delete").click();
  await expect(row(page, "fay")).toHaveCount(0);
  await expect(page.locator(".edits")).toHaveText("4 edits");
});

test("a value that cannot be is refused, and stays in its box with what is pasted there", async ({ page }) => {
  await type(page, "eli", "RawShares", "lots");
  await expect(page.getByRole("alert")).toBeVisible();
  await paste(page, "!");
  await expect(page.locator(".editor input")).toHaveValue("lots!");
  await page.keyboard.press("Escape");
  await expectValue(page, "eli", "RawShares", "1");
  await expect(page.getByRole("treegrid")).toBeFocused();
});

test("keys that come faster than a slow page draws are all heard, in order", async ({ page }) => {
  // Timers wait like this behind a queue of keys.
  await holdTimers(page);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("End", "/", "e", "l", "i", "Enter");
  await expect(row(page, "eli")).toHaveAttribute("aria-selected", "true");
  await page.getByRole("treegrid").focus();
  await press("ArrowLeft", "ArrowLeft");
  await expect(row(page, "eli")).toHaveCount(0);
  await press("ArrowRight", "ArrowRight", "1", "2", "Enter", "ArrowRight", "ArrowRight", "Enter");
  await expectValue(page, "biology", "RawShares", "12");
  await expect(page.locator(".detail h2")).toContainText("biology");
  await press("Escape", "j");
  await expect(page.locator(".detail")).toHaveCount(0);
  await expect(box(page, "biology")).toHaveClass(/current/);
  await button(page, "Add user").click();
  await press("j", "o", "Enter");
  await (await value(page, "jo", "RawShares")).click();
  await press(..."parent", "Enter");
  await expectValue(page, "jo", "RawShares", "parent");
});
