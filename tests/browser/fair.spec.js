import { amounts, cell, confirmed, drawn, enter, exported, megabytes, recordedCases } from "./config.js";
import { answer, ask, button, expect, find, open, test } from "./page.js";

const floors = confirmed("yarn-fair", "floors-and-caps-per-resource");
const levels = confirmed("yarn-fair", "weights-on-two-levels");
const share = ({ values }, name) => values[name].steady_fair_share;

async function expectShares(page, { values }) {
  for (const [path, expected] of Object.entries(values)) {
    await expect(cell(page, path, "steady_fair_share")).toHaveText(amounts(expected.steady_fair_share));
  }
}

test("a paste shows Hadoop's shares, with queues on their floors and at their caps", async ({ page }) => {
  await open(page, floors.text);
  await enter(page.locator(".size input"), floors.cluster);
  await expectShares(page, floors);
  await expect(drawn(page, "vessel", "training")).toContainText("on its floor");
  await expect(drawn(page, "vessel", "etl")).toContainText("at its cap");
  await expect(cell(page, "default", "max_resources")).toHaveClass(/unlimited/);
  await expect(cell(page, "default", "min_resources")).toHaveClass(/unset/);
});

test("the water rises step by step, first for memory and then for vcores", async ({ page }) => {
  await open(page, floors.text);
  await enter(page.locator(".size input"), floors.cluster);
  await expectShares(page, floors);
  await button(page, "First step").click();
  const vessel = drawn(page, "vessel", "default");
  await expect(vessel.locator(".water")).toHaveAttribute("height", "0");
  await page.locator(".tree").evaluate((tree) => tree.style.setProperty("--motion", "100s"));
  const stepUntil = async (text) => {
    for (let left = 6; left > 0 && !(await vessel.textContent()).includes(text); left--) {
      await button(page, "Next step").click();
    }
    await expect(vessel).toContainText(text);
  };
  await stepUntil(megabytes(share(floors, "root.default")));
  const moving = (shape) => shape.getAnimations().map((each) => each.transitionProperty);
  expect(await vessel.locator(".water").evaluate(moving)).toContain("height");
  expect(await page.locator(".level").first().evaluate(moving)).toContain("transform");
  await stepUntil(`${share(floors, "root.default").vcores} vcores`);
  await expect(button(page.getByRole("group", { name: "What to draw" }), "vcores")).toHaveAttribute("aria-pressed", "true");
});

test("an edit gives Hadoop's shares, and the file that Hadoop was given", async ({ page }) => {
  await open(page, levels.text.replace("<weight>8</weight>", "<weight>3</weight>"));
  await cell(page, "research", "weight").click();
  await enter(page.locator(".editor input"), "8");
  await expectShares(page, levels);
  expect(await exported(page)).toEqual({ file: levels.file, text: levels.text });
});

test("an idle queue's share goes to the others, and its steady share stays", async ({ page }) => {
  await open(page, levels.text);
  await cell(page, "default", "activity").click();
  await button(page.locator(".editor"), "idle").click();
  await expect(drawn(page, "vessel", "research")).toContainText(megabytes(share(levels, "root")));
  await expect(drawn(page, "vessel", "default")).toHaveClass(/aside/);
  await expectShares(page, levels);
});

test("maxAMShare on a parent is refused, and mended in one click", async ({ page }) => {
  const refused = confirmed("yarn-fair", "am-share-on-declared-parent");
  await open(page, refused.text);
  const error = page.locator(".findings .error");
  await expect(error).toContainText(refused.blame);
  await error.locator(".actions button").first().click();
  await expect(page.locator(".verdict.good")).toBeVisible();
  expect((await exported(page)).text).toContain("<queueMaxAMShareDefault>0.9</queueMaxAMShareDefault>");
});

test("a queue that a placement rule creates gets Hadoop's share and cap, and stays out of the file", async ({ page }) => {
  const path = "root.users.ops";
  const { requests, replies } = recordedCases("yarn-fair").find((each) => String(each.requests[1].create) === path);
  const [{ config }, { values }] = [requests[1], replies[1]];
  await open(page, config);
  await page.getByLabel("root.default exists").selectOption("always");
  await find(page, "users");
  await expect(await ask(page, "created")).toContainText(megabytes(values[path].steady_fair_share));
  await button(page, "Add such a queue").click();
  await expect(answer(page, "created")).toContainText("What does newcomer inherit");
  for (const column of ["steady_fair_share", "max_resources"]) {
    await expect(cell(page, "newcomer", column)).toContainText(amounts(values[path][column]));
  }
  expect((await exported(page)).text).toBe(config);
});
