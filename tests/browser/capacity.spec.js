import { amounts, cell, confirmed, drawn, enter, exported, megabytes, tab } from "./config.js";
import { ask, button, expect, find, open, row, test } from "./page.js";

const percent = confirmed("yarn-capacity", "01-yarn-8917-percent");
const thirds = confirmed("yarn-capacity", "05-thirds-miss-the-tolerance");

async function expectValues(page, { values }) {
  for (const [path, expected] of Object.entries(values)) {
    for (const column of ["effective_min", "effective_max"]) {
      await expect(cell(page, path, column)).toHaveText(amounts(expected[column]));
    }
    await expect(cell(page, path, "absolute_max_capacity")).toHaveText(`${expected.absolute_max_capacity * 100}%`);
  }
}

test("a paste shows Hadoop's numbers, and asks for the cluster's size", async ({ page }) => {
  await open(page, percent.text);
  await expect(page.locator(".verdict.good")).toContainText("Hadoop 3.4");
  await expectValues(page, percent);
  await expect(page.locator(".request")).toBeVisible();
  await expect(row(page, "sim").locator("[data-column=effective_min] .sign")).toHaveText("*");
  await enter(page.locator(".size input"), percent.cluster);
  await expect(page.locator(".request")).toHaveCount(0);
  await expect(row(page, "sim").locator(".sign")).toHaveCount(0);
  await expectValues(page, percent);
});

test("the bar splits step by step, and is seen to move", async ({ page }) => {
  await open(page, percent.text);
  await button(page, "First step").click();
  const [sim, expected] = [drawn(page, "band", "sim"), percent.values["root.lab.sim"]];
  await expect(sim).toHaveClass(/open/);
  await find(page, "sim");
  await button(page, "Jump to sim").click();
  await expect(page.locator(".sentence")).toContainText(megabytes(expected.effective_min));
  await expect(sim).toContainText(megabytes(expected.effective_min));
  const member = drawn(page, "member", "sim");
  await expect(member).not.toContainText("up to");
  await page.locator(".tree").evaluate((tree) => tree.style.setProperty("--motion", "100s"));
  await button(page, "Next step").click();
  await expect(member).toContainText(`up to ${megabytes(expected.effective_max)}`);
  const moving = (bar) => bar.getAnimations().map((each) => each.transitionProperty);
  expect(await member.locator(".reachable").evaluate(moving)).toContain("width");
  await button(page, "vcores").click();
  await expect(member).toContainText(`up to ${expected.effective_max.vcores} vcores`);
});

test("an edit gives Hadoop's numbers, and changes one line of the file", async ({ page }) => {
  await open(page, percent.text.replace("<value>80</value>", "<value>95</value>"));
  await cell(page, "lab", "max_capacity").click();
  await enter(page.locator(".editor input"), "80");
  await expectValues(page, percent);
  expect(await exported(page)).toEqual({ file: percent.file, text: percent.text });
  await expect(page.locator(".line del")).toHaveText(["<value>95</value>"]);
  await expect(page.locator(".line ins")).toHaveText(["<value>80</value>"]);
});

test("a partition shows its own figures", async ({ page }) => {
  const labelled = confirmed("yarn-capacity", "03-yarn-8917-partition");
  await open(page, labelled.text);
  await page.getByLabel(/^Partition/).selectOption(labelled.partition);
  await expectValues(page, labelled);
  await expect(drawn(page, "band", "lab")).toContainText(megabytes(labelled.values["root.lab"].effective_min));
});

test("a refusal leads to its line, where one click mends it", async ({ page }) => {
  await open(page, thirds.text);
  await expect(page.locator(".verdict.bad")).toBeInViewport();
  const error = page.locator(".findings .error");
  await expect(error).toContainText(thirds.blame.split(".").at(-1));
  const place = error.getByRole("button", { name: /^line / });
  const number = Number((await place.textContent()).slice("line ".length));
  await place.click();
  await expect(page.locator(".line.error")).toBeInViewport();
  await expect(page.locator(".line.error")).toHaveText(thirds.text.split("\n")[number - 1]);
  await page.locator(".remark .error .actions button").first().click();
  await expect(page.locator(".verdict.good")).toBeVisible();
  await expect(page.locator(".line.error")).toHaveCount(0);
});

test("a queue's setting can be set and unset", async ({ page }) => {
  await open(page, percent.text);
  await drawn(page, "band", "viz").click();
  await tab(page, "Settings of viz").click();
  const limit = page.getByLabel("maximum-applications", { exact: true });
  await enter(limit, "7");
  await expect(page.locator(".node-values [data-column=max_applications] button")).toHaveText("7");
  await tab(page, "Edited file").click();
  await expect(page.locator(".listing")).toContainText("root.lab.viz.maximum-applications");
  await tab(page, "Settings of viz").click();
  await enter(limit, "");
  expect((await exported(page)).text).toBe(percent.text);
});

test("a conversion keeps Hadoop's amounts, and is one step to undo", async ({ page }) => {
  await open(page, percent.text);
  await find(page, "root");
  const conversions = await ask(page, "convert");
  await expect(button(conversions, "Convert to weights")).toBeVisible();
  await expect(button(conversions, "Convert to amounts")).toHaveCount(0);
  await enter(page.locator(".size input"), percent.cluster);
  const { effective_min: lab } = percent.values["root.lab"];
  for (const [mode, written] of [["weights", /^[\d.]+w$/], ["amounts", new RegExp(`memory=${lab.memory},vcores=${lab.vcores}`)]]) {
    await button(conversions, `Convert to ${mode}`).click();
    await expect(conversions).toContainText(`In ${mode}: it is written so already.`);
    await expect(page.locator(".verdict.good")).toBeVisible();
    await tab(page, "Values").click();
    for (const [path, expected] of Object.entries(percent.values)) {
      await expect(cell(page, path, "effective_min")).toHaveText(amounts(expected.effective_min));
    }
    expect((await exported(page)).text.match(/root\.lab\.capacity<\/name>\s*<value>(.*?)</)[1]).toMatch(written);
  }
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await expect(page.locator(".file-head")).toContainText("nothing has changed");
});

test("5,000 queues draw only what is in view, in the picture and in the file", async ({ page }) => {
  const names = Array.from({ length: 5000 }, (_, at) => `q${at}`);
  const lines = names.map((name) => `yarn.scheduler.capacity.root.${name}.capacity=1w`);
  await open(page, [...lines, `yarn.scheduler.capacity.root.queues=${names}`].join("\n"));
  await tab(page, "Your file").click();
  await find(page, "q4321");
  await expect(drawn(page, "member", "q4321")).toBeInViewport();
  await expect(page.locator(".line.lit")).toBeInViewport();
  await expect(page.locator(".line.lit")).toHaveText(lines[4321]);
  expect(await page.locator("*").count()).toBeLessThan(1500);
});

test("an error that an edit causes is counted on the edited file, and not on the given one", async ({ page }) => {
  await open(page, percent.text);
  await cell(page, "sim", "capacity").click();
  await enter(page.locator(".editor input"), "1");
  await expect(tab(page, "Edited file").getByRole("img", { name: "1 error" })).toBeVisible();
  await expect(tab(page, "Your file").getByRole("img")).toHaveCount(0);
  await open(page, thirds.text);
  await expect(tab(page, "Your file").getByRole("img", { name: "1 error" })).toBeVisible();
  await expect(tab(page, "Edited file").getByRole("img")).toHaveCount(0);
});

test("the refusal of a cluster's size leaves its box in sight", async ({ page }) => {
  await open(page, percent.text);
  await enter(page.locator(".size input"), "plenty");
  const [refusal, size] = await Promise.all([page.getByRole("alert"), page.locator(".size input")].map((it) => it.boundingBox()));
  expect(refusal.y).toBeGreaterThanOrEqual(size.y + size.height);
});
