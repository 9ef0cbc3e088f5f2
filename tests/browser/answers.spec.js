import { box, button, expect, expectValue, find, open, recording, test } from "./page.js";

test("an answer's button makes the edit that it promises", async ({ page }) => {
  const card = page.locator(".topic", { hasText: "What would move gus up?" });
  await button(card, "What would move gus up?").click();
  const promised = await card.locator(".result").last().textContent();
  await card.getByRole("button", { name: /^Try/ }).first().click();
  await expect(page.locator(".rung", { hasText: "gus" })).toContainText(promised);
  await button(page, "Undo").click();
  await expectValue(page, "gus", "FairShare", "0.285714");
});

test("a rival is picked by a click or by name, and leads to the deciding step", async ({ page }) => {
  await button(page, "Compare with another user").click();
  await box(page, "ada").click();
  await expect(box(page, "ada")).toHaveClass(/rival/);
  await button(page, "Stop comparing with ada").click();
  await button(page, "Compare with another user").click();
  await find(page, "bo");
  await expect(button(page, "Why is bo ahead of gus?")).toBeVisible();
  await button(page, "Show the deciding step").click();
  await expect(page.locator(".lines [aria-current]")).toContainText("Sort");
});

test("a closed question is answered when it is opened, and follows its fields", async ({ page }) => {
  await open(page, recording("ft-campus"));
  await find(page, "ines");
  await expect(page.locator(".plot")).toHaveCount(0);
  await button(page, "What would a job cost ines?").click();
  const card = page.locator(".topic", { has: page.locator(".plot") });
  for (const [label, number] of [["Cores", "2"], ["Hours", "5"]]) {
    await card.getByLabel(label, { exact: true }).fill(number);
    await page.keyboard.press("Enter");
  }
  await expect(card).toContainText("36,000");
});

test("a setting is one step to undo", async ({ page }) => {
  await page.getByLabel("Algorithm").selectOption({ label: "Classic" });
  await expect(page.locator(".lines h2")).toHaveText("Classic");
  await button(page, "Undo").click();
  await expect(page.locator(".lines h2")).toHaveText("Fair Tree");
  await expect(page.getByLabel("Algorithm")).toHaveValue("");
});
