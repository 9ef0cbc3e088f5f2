import { cell, confirmed, drawn, enter, exported, recordedCases, tab } from "./config.js";
import { add, button, expect, open, test } from "./page.js";

const inherited = confirmed("yunikorn", "max-is-inherited-type-by-type");
const gibibytes = ({ memory }) => `${memory / 2 ** 30}Gi`;

async function openSized(page, text, { cluster }) {
  await open(page, text);
  await enter(page.locator(".size input"), cluster);
  await expect(page.locator(".request")).toHaveCount(0);
}

async function expectLimits(page, { values }) {
  for (const [path, { effective_max: max }] of Object.entries(values)) {
    await expect(cell(page, path, "effective_max")).toContainText(`${gibibytes(max)}, ${max.vcore / 1000} cores`);
  }
}

test("a paste shows YuniKorn's limits, which pass down step by step", async ({ page }) => {
  await openSized(page, inherited.text, inherited);
  await expect(page.locator(".verdict.good")).toContainText("YuniKorn 1.8");
  await expectLimits(page, inherited);
  await button(page, "First step").click();
  for (const [path, { effective_max: max }] of Object.entries(inherited.values).slice(1, 5)) {
    await expect(cell(page, path, "effective_max")).toHaveCount(0);
    await button(page, "Next step").click();
    await expect(drawn(page, "member.current", path)).toContainText(`up to ${gibibytes(max)}`);
  }
});

test("an edit gives YuniKorn's limits, and the file that YuniKorn was given", async ({ page }) => {
  await openSized(page, inherited.text.replace("memory: 40Gi", "memory: 50Gi"), inherited);
  await cell(page, "science", "max").click();
  await enter(page.locator(".editor input"), "memory=40Gi");
  await expectLimits(page, inherited);
  expect(await exported(page)).toEqual({ file: inherited.file, text: inherited.text });
});

test("no max, an ignored zero and a real zero all look different", async ({ page }) => {
  const zeros = confirmed("yunikorn", "all-zero-max-means-unlimited");
  await openSized(page, zeros.text, zeros);
  await expectLimits(page, zeros);
  await expect(cell(page, "unset", "max")).toHaveText("not set");
  await expect(cell(page, "unset", "abs_used_capacity")).toHaveText("N/A");
  await expect(cell(page, "frozen", "max")).toHaveText(/0.*ignored/);
  await expect(cell(page, "nocores", "max")).toContainText("0 cores");
  await expect(cell(page, "nocores", "abs_used_capacity")).toContainText("0%");
});

test("a reply's used capacity is in a column that can be turned to", async ({ page }) => {
  const reply = confirmed("yunikorn", "used-capacity-unset-versus-zero");
  await open(page, reply.text);
  await expect(page.locator(".agreement.good")).toBeInViewport();
  const used = cell(page, "capped", "abs_used_capacity");
  await expect(used).not.toBeInViewport();
  await button(page, "More columns →").click();
  await button(page, "More columns →").click();
  await expect(used).toBeInViewport();
  await expect(used).toContainText(`${reply.values["root.capped"].abs_used_capacity.memory}%`);
  await used.click();
  await expect(page.locator(".detail")).toContainText(String(reply.values["root.capped"].abs_used_capacity.vcore));
});

test("queues slide into line when they are compared", async ({ page }) => {
  await button(page, "YuniKorn").click();
  await expect(drawn(page, "member", "research")).toBeVisible();
  const top = async (name) => (await drawn(page, "member", name).boundingBox()).y;
  expect(await top("ci")).toBeLessThan(await top("research"));
  while (!(await page.locator(".sentence").textContent()).includes("goes before")) {
    await button(page, "Next step").click();
  }
  await expect.poll(async () => (await top("research")) < (await top("ci"))).toBe(true);
});

test("pending requests line up, and an edited max changes one line", async ({ page }) => {
  await open(page, inherited.text);
  await cell(page, "plain", "pending").click();
  await enter(page.locator(".editor input"), "vcore=2");
  await expect(cell(page, "plain", "turn")).toHaveText("1");
  await cell(page, "science", "max").click();
  await enter(page.locator(".editor input"), "memory=48Gi");
  await expect(cell(page, "plain", "effective_max")).toHaveText("48Gi");
  expect(await exported(page)).toEqual({ file: inherited.file, text: inherited.text.replace("40Gi", "48Gi") });
});

test("one click mends a max in Gi under one in G", async ({ page }) => {
  const units = confirmed("yunikorn", "child-gi-above-ancestor-g");
  await open(page, units.text);
  await expect(page.locator(".verdict.bad")).toBeVisible();
  await button(page, "Lower the max of encode to 100G").first().click();
  await expect(page.locator(".verdict.good")).toBeVisible();
  expect((await exported(page)).text).toBe(units.text.replace("100Gi", "100G"));
});

test("a queue that a rule creates takes the child template as in YuniKorn, and stays out of the file", async ({ page }) => {
  const path = "root.made";
  const isTemplated = ({ created, answer }) => String(created) === path && answer.queues?.[path]?.max?.memory % 2 ** 30 === 0 && answer.queues[path].max.memory > 0;
  const { config, answer } = recordedCases("yunikorn").find(isTemplated);
  await open(page, config);
  await add(page, "queue", "made");
  await expect(cell(page, path, "max")).toHaveText("not set");
  await tab(page, "Settings of made").click();
  await page.getByLabel("created by a rule", { exact: true }).selectOption("true");
  await tab(page, "Values").click();
  await expect(cell(page, path, "max")).toContainText(gibibytes(answer.queues[path].max));
  expect((await exported(page)).text).toBe(config);
});
