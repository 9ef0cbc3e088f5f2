import { readFileSync } from "node:fs";
import { test as plain } from "@playwright/test";
import { AWKWARD_NAMES, DIST, OTHER_ADDRESS, publish, watch } from "./hosts.js";
import { ANSWERS } from "./lesson-answers.js";
import { button, expect, expectValue, open, paste, recording, row, test, type, value } from "./page.js";

const SCREENS = {
  "a wide screen": { viewport: { width: 1440, height: 900 } },
  "a phone": { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true },
};
const OWN_TREE = "Account|User|RawShares|RawUsage\nroot|||\n root|wren|1|10\n root|finch|1|30\n";
const [, OWN_LESSON] = /```yaml\n(.*?)```/s.exec(readFileSync(new URL("../../docs/lessons.md", import.meta.url), "utf8"));

const lessonOf = (page) => page.locator(".lesson");

async function give(lesson, answer) {
  if (answer.choice) return lesson.locator(".choices button").filter({ hasText: answer.choice }).click();
  const box = lesson.locator(answer.edits ? ".editor input" : ".check input");
  for (const [name, heading, text] of answer.edits ?? [[null, null, answer]]) {
    if (name) await (await value(lesson, name, heading)).click();
    await box.fill(text);
    await box.press("Enter");
  }
}

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(`on ${screen}`, () => {
    test.use({ ...options, reducedMotion: "reduce" });

    test("every lesson can be finished, with a wrong and a right answer at each check", async ({ page }) => {
      test.slow();
      const lesson = lessonOf(page);
      await button(page, "Lessons").click();
      await expect(page.locator(".contents .badge")).toHaveCount(Object.keys(ANSWERS).length);
      await page.getByRole("link", { name: "Fair Tree from nothing" }).click();
      for (const [name, stages] of Object.entries(ANSWERS)) {
        for (const [stage, [wrong, right]] of Object.entries(stages)) {
          await test.step(`${name}/${stage}`, async () => {
            await expect(lesson).toHaveAttribute("data-stage", stage);
            if (right) {
              await give(lesson, wrong);
              await expect(lesson.locator(".reason.wrong p")).not.toBeEmpty();
              await give(lesson, right);
              await expect(lesson.locator(".reason.right")).toBeInViewport();
            }
            expect(await page.evaluate("(d => d.scrollWidth - d.clientWidth)(document.querySelector('.lessons'))")).toBe(0);
            await lesson.locator(".primary.next").click();
          });
        }
        await expect(page).toHaveURL(new RegExp(`#lesson=${name}/end$`));
        await expect(button(lesson, "Paste your tree")).toBeVisible();
        await lesson.locator(".next").click();
      }
    });
  });
}

test("a lesson leaves the reader's tree, edits and undo as they were", async ({ page }) => {
  const [own, lesson] = [page.locator("#page"), lessonOf(page)];
  await open(page, OWN_TREE);
  await type(page, "wren", "RawUsage", "77");
  await button(page, "Take the lesson").click();
  await expect(lesson).toHaveAttribute("data-stage", "usage");
  for (const key of ["ControlOrMeta+z", "Home"]) await page.keyboard.press(key);
  await page.goto("#lesson=ran-nothing/move-up");
  await give(lesson, ANSWERS["ran-nothing"]["move-up"][1]);
  await page.keyboard.press("ControlOrMeta+z");
  await page.reload();
  await expect(lesson).toHaveAttribute("data-stage", "move-up");
  await expectValue(own, "wren", "RawUsage", "77");
  await expect(page).toHaveURL(/#lesson=ran-nothing\/move-up$/);
  await button(page, "Back to the tree").click();
  await expect(lesson).toHaveCount(0);

  await page.goto("#lesson=capacity-gallery/cloud");
  await button(lesson, "Open this tree").click();
  await expect(row(own, "backfill")).toBeVisible();
  await button(page, "Undo").click();
  await expectValue(own, "wren", "RawUsage", "77");
  await button(page, "Undo").click();
  await expectValue(own, "wren", "RawUsage", "10");
});

test("progress outlasts a reload, and the list shows it", async ({ page }) => {
  const [lesson, card] = [lessonOf(page), page.getByRole("link", { name: "Ties and" })];
  await page.goto("#lesson=ties");
  await give(lesson, ANSWERS.ties.users[1]);
  await page.reload();
  await expect(lesson.locator(".trail .passed")).toHaveCount(1);
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(card).toContainText(/\d minContinue/);
  await card.click();
  await give(lesson, ANSWERS.ties["parent-users"][0]);
  await give(lesson, ANSWERS.ties["parent-users"][1]);
  await button(lesson, "Next").click();
  await give(lesson, ANSWERS.ties["parent-accounts"][1]);
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(card).toContainText("Done");
  await card.click();
  await button(lesson, "Fair Tree from nothing").click();
  await expect(lesson).toHaveAttribute("data-stage", "shares");
});

test("a link to a stage that has moved still opens it, and Examples leads to the gallery", async ({ page }) => {
  for (const link of ["fair-tree/on-paper", "ties/accounts", "ties/rounding", "water/masters", "water/leaves"]) {
    await page.goto(`#lesson=${link}`);
    await expect(lessonOf(page)).toHaveAttribute("data-stage", link.split("/")[1]);
  }
  await button(page, "Back to the tree").click();
  await button(page, "Examples").click();
  await page.getByRole("button", { name: "gallery" }).click();
  await expect(page.getByRole("link", { name: "Slurm clusters" })).toBeInViewport();
  await button(page, "Back to the tree").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a finding leads to its lesson, whose terms explain themselves, and whose ending takes a tree", async ({ page }) => {
  const lesson = lessonOf(page);
  await button(page, "Examples").click();
  await page.getByRole("button", { name: /one account/i }).click();
  await page.getByRole("button", { name: /^Also show \d+ note/ }).click();
  await button(page.locator(".finding", { hasText: "long ago" }), "Take the lesson").click();
  await expect(lesson).toHaveAttribute("data-stage", "zeros");
  await button(lesson.locator(".prose"), "RawUsage").click();
  await expect(page.locator(".meaning")).toContainText("Slurm’s heading for usage");
  await button(lesson, "Skip").click();
  await button(lesson, "Paste your tree").click();
  await expect(page.getByRole("textbox", { name: "Your tree" })).toBeFocused();
  await page.keyboard.press("Escape");

  await page.goto("#lesson=fair-tree");
  await give(lesson, "half");
  await expect(lesson.locator(".reason")).toContainText("Type a number");
  await button(lesson, "Show me").click();
  await expect(lesson.locator(".check input")).toHaveValue("0.75");
  await paste(page, recording("ft-campus"));
  await expect(lesson).toHaveCount(0);
  await expect(page.getByText("FairShare values match")).toBeVisible();

  await page.goto("#glossary");
  await expect(page.getByRole("heading", { name: "Glossary" })).toBeInViewport();
  await page.goto("#lesson=fair-tree/nowhere");
  await expect(page.getByRole("alert")).toContainText("no stage “nowhere”");
});

plain("a site embeds our lessons and its own, whose text stays text and whose faults have a place", async ({ page }) => {
  const [markup] = AWKWARD_NAMES;
  const { address } = publish({
    "ours.yaml": OWN_LESSON.replace("Who is last?", markup).replace("Both have", `${markup} Both have`),
    "index.html": `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script src="${OTHER_ADDRESS}embed.js"></script>
      <share-tree id="a" lesson="water" stage="cap"></share-tree>
      <share-tree id="b" lesson="ours.yaml"></share-tree>
      <share-tree id="c" lesson><script type="text/plain">\n${OWN_LESSON.replace("{bo.usage}", "{bo.usge}")}</script></share-tree>`,
  });
  const { errors } = watch(page);
  await page.goto(address);
  const [a, b, c] = ["#a", "#b", "#c"].map((id) => page.locator(id));
  await give(a, "6000");
  await expect(a.locator(".reason.right")).toBeVisible();
  await b.scrollIntoViewIfNeeded();
  await expect(b.locator("h3")).toHaveText(markup);
  await expect(b.locator(".prose")).toContainText(`${markup} Both have the same shares. ada has 75% of the usage.`);
  await give(b, "1");
  await expect(b.locator(".reason")).toContainText("That is her rank");
  await button(b, "Skip").click();
  await c.scrollIntoViewIfNeeded();
  await expect(c.getByRole("alert")).toContainText("Line 18: There is no column “usge”");
  expect([page.url(), errors]).toEqual([address, []]);

  await page.goto(`${OTHER_ADDRESS}frame.html#lesson=fair-tree&stage=ranks`);
  await expect(lessonOf(page)).toHaveAttribute("data-stage", "ranks");
});

plain("the single file plays a lesson with no network", async ({ page, context }) => {
  await context.setOffline(true);
  const { requests, errors } = watch(page);
  await page.goto(new URL("sharetree.html", DIST).href);
  await button(page, "Lessons").click();
  await page.getByRole("link", { name: "Capacity multiplies" }).click();
  await give(lessonOf(page), "20");
  await expect(page.locator(".reason.right")).toHaveCSS("border-radius", "10px");
  expect([requests.length, errors]).toEqual([1, []]);
});
