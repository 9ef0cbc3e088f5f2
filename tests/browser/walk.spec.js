import { box, button, expect, expectValue, find, largeTree, open, printed, recording, row, test, value } from "./page.js";

/** Checks the table against what Slurm printed, going down it by keyboard. */
async function expectRecording(page, text, headings) {
  await page.getByRole("treegrid").press("Home");
  for (const expected of printed(text)) {
    const line = page.getByRole("row", { selected: true });
    await expect(line.getByRole("rowheader")).toHaveText(expected.User || expected.Account);
    for (const heading of headings.filter((heading) => expected.User && expected[heading])) {
      await expectValue(page, line, heading, expected[heading]);
    }
    await page.keyboard.press("ArrowDown");
  }
}

for (const name of ["ft-campus", "ft-tie-accounts-not-merged"]) {
  test(`a pasted sshare -al shows Slurm's numbers at once: ${name}`, async ({ page }) => {
    const text = recording(name, "sshare-al.txt");
    await open(page, text);
    await expectRecording(page, text, ["RawShares", "NormShares", "EffectvUsage", "LevelFS", "FairShare"]);
    await expect(page.locator(".agreement.good")).toBeVisible();
  });
}

test("stepping hands out Slurm's ranks in order, and playing reaches the same end", async ({ page }) => {
  await open(page, recording("ft-campus"));
  const users = printed(recording("ft-campus")).filter((each) => each.User);
  users.sort((a, b) => b.FairShare - a.FairShare);
  await button(page, "First step").click();
  const ranked = page.locator(".rung.held");
  await expect(ranked).toHaveCount(0);
  for (const [before, user] of users.entries()) {
    while ((await ranked.count()) === before) await button(page, "Next step").click();
    await expect(page.locator(".sentence")).toContainText(user.User);
    await expectValue(page, page.locator("[role=row].current"), "FairShare", user.FairShare);
    await expect(page.locator(".marker")).toHaveText(String(users.length - before));
  }
  await button(page, "Previous step").click();
  await expect(ranked).toHaveCount(users.length - 1);

  await page.getByRole("slider").fill("0");
  for (let notch = 0; notch < 4; notch++) await page.keyboard.press("+");
  await button(page, "Play").click();
  await expect(button(page, "Replay")).toBeVisible({ timeout: 30_000 });
  await expectRecording(page, recording("ft-campus"), ["FairShare"]);
});

test("siblings slide into order and a user travels to a rung", async ({ page }) => {
  const moving = (locator) =>
    locator.evaluate((element) => element.getAnimations().map((each) => each.transitionProperty));
  // Slow enough for any machine to be caught moving.
  await page.locator(".tree").evaluate((tree) => tree.style.setProperty("--motion", "100s"));
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".lines [aria-current]")).toContainText("Sort");
  expect(await moving(box(page, "physics"))).toContain("transform");
  while ((await page.locator(".rung.held").count()) === 0) await page.keyboard.press("ArrowRight");
  expect(await moving(page.locator(".rung.held"))).toContain("transform");

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.keyboard.press("ArrowRight");
  expect(await moving(page.locator(".rung.current"))).toEqual([]);
});

test("tied users share one bracketed rank", async ({ page }) => {
  await open(page, recording("ft-tie-sibling-users"));
  await expect(page.locator(".tie")).toHaveCount(1);
  await expect(page.locator(".rung", { hasText: "0.667" })).toHaveCount(3);
});

test("one hover and one selection drive the picture and the table", async ({ page }) => {
  await row(page, "dee").hover();
  await expect(box(page, "dee")).toHaveAttribute("data-hover");
  await box(page, "bo").click();
  await expect(row(page, "bo")).toHaveAttribute("aria-selected", "true");
  await button(page, "Jump to bo").click();
  await expectValue(page, "bo", "FairShare", "0.571429");
  await expect(await value(page, "ada", "FairShare")).toHaveCount(0);
  await button(page, "Skip physics").click();
  await expectValue(page, "ada", "FairShare", "0.428571");
});

test("a value leads to its operands, and a heading explains itself", async ({ page }) => {
  await button(page, "Last step").click();
  await (await value(page, "bo", "LevelFS")).click();
  const title = page.locator(".detail h2");
  await expect(title).toContainText("LevelFS");
  await page.locator(".formula [role=button]:not(.term)").first().click();
  await expect(title).toContainText("NormShares");
  await button(page, "Back to the last value").click();
  await expect(title).toContainText("LevelFS");
  await page.getByRole("columnheader").getByRole("button", { name: "RawUsage" }).click();
  await expect(title).toHaveText("RawUsage");
});

test("the large tree draws only what is in view, and finds anyone", async ({ page }) => {
  const text = largeTree();
  await open(page, text);
  const rows = printed(text);
  const names = rows.map((each) => each.User);
  const once = (each) => each.User && names.indexOf(each.User) === names.lastIndexOf(each.User);
  for (const from of [100, 9000, 20000]) {
    const user = rows.slice(from).find(once);
    await find(page, user.User);
    await expectValue(page, user.User, "FairShare", user.FairShare);
    await expect(row(page, user.User)).toBeInViewport();
    await expect(box(page, user.User)).toBeInViewport();
    expect(await page.locator("*").count()).toBeLessThan(4000);
  }
  const selected = page.locator(".node.selected");
  await page.locator(".viewport").hover();
  await page.mouse.wheel(0, -5000);
  await expect(selected).not.toBeInViewport();
  await button(page, "First step").click();
  const drawn = await page.locator(".node").count();
  await page.locator(".fold").first().click();
  await expect.poll(() => page.locator(".node").count()).toBeGreaterThan(drawn);
});

test("when the walk leaps in the large tree, the table's rows stay and show the new users' values", async ({ page }) => {
  const text = largeTree();
  await open(page, text);
  const rows = printed(text);
  const lines = page.locator(".rows > *");
  await page.locator(".scrubber").fill("5000");
  await expect(page.locator(".rows .current")).toBeInViewport();
  const first = await lines.first().elementHandle();
  for (const step of ["15000", "9000"]) {
    const before = await lines.first().getAttribute("aria-rowindex");
    await page.locator(".scrubber").fill(step);
    await expect(lines.first()).not.toHaveAttribute("aria-rowindex", before);
    for (const line of await lines.all()) {
      const expected = rows[(await line.getAttribute("aria-rowindex")) - 2];
      await expect(line.getByRole("rowheader")).toHaveText(expected.User || expected.Account);
      await expectValue(page, line, "RawShares", expected.RawShares);
    }
  }
  expect(await first.evaluate((line) => line.isConnected)).toBe(true);
});

test("what is typed in a row is kept when a scroll or a leap takes the row away", async ({ page }) => {
  await open(page, largeTree());
  const ways = [() => page.mouse.wheel(0, 3000), () => page.locator(".scrubber").click()];
  for (const [at, leave] of ways.entries()) {
    await find(page, "user04537");
    await (await value(page, "user04537", "RawShares")).click();
    await page.locator(".editor input").fill(`7${at}`);
    await leave();
    await expect(page.locator("button.edits")).toContainText(`${at + 1} edit`);
    await find(page, "user04537");
    await expectValue(page, "user04537", "RawShares", `7${at}`);
  }
});

test("a long range of ranks does not run into the words beside it", async ({ page }) => {
  await open(page, largeTree());
  await page.locator(".scrubber").fill("9000");
  await expect(page.locator(".rung.held").filter({ hasText: /\d,\d+–\d/ }).first()).toBeAttached();
  const gaps = await page.locator(".rung.held > text.strong:not(.middle)").evaluateAll((places) =>
    places.map((place) => place.nextElementSibling.x.baseVal[0].value - place.getBBox().x - place.getBBox().width),
  );
  expect(gaps.length).toBeGreaterThan(0);
  expect(Math.min(...gaps)).toBeGreaterThan(3);

  await page.setViewportSize({ width: 360, height: 740 });
  const overhang = (text) => text.getBBox().x + text.getBBox().width - text.parentElement.querySelector(".plate").width.baseVal.value;
  await expect.poll(() => page.locator(".slot > text").first().getAttribute("class")).toContain("small");
  for (const text of await page.locator(".slot > text").all()) expect(await text.evaluate(overhang)).toBeLessThanOrEqual(0);
});

test("the camera follows the walk until the reader pans", async ({ page }) => {
  await open(page, recording("ft-random-small-040"));
  const marker = page.locator(".marker");
  const slider = page.getByRole("slider");
  await slider.fill(String(Math.floor((await slider.getAttribute("max")) * 0.7)));
  await expect(marker).toBeInViewport();
  await button(page, "Play").click();
  await page.locator(".viewport").hover();
  await page.mouse.wheel(0, -9000);
  await expect(marker).not.toBeInViewport();
  const step = await slider.inputValue();
  await expect(slider).not.toHaveValue(step);
  await expect(marker).not.toBeInViewport();
  await button(page, "Follow the walk").click();
  await expect(marker).toBeInViewport();
  const height = async () => (await marker.boundingBox()).height;
  const before = await height();
  await button(page, "Zoom in").click();
  await expect.poll(height).toBeGreaterThan(before * 1.1);
});

test("in one account's paste, the accounts above the first users are in view with them", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await open(page, recording("ft-one-account-among-110", "sshare-A-al.txt"));
  await find(page, "ada");
  await button(page, "Jump to ada").click();
  for (const name of ["ada", "optics", "(unseen account)", "root"]) await expect(box(page, name)).toBeInViewport({ ratio: 1 });
});
