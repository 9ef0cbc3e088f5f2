import { test as plain } from "@playwright/test";
import { DIST, OTHER_ADDRESS, publish, watch } from "./hosts.js";
import { expect, expectAccessible, find, open, test } from "./page.js";

const TREE = "Account|User|RawShares|RawUsage\nroot|||\n root|ceiling|1|10\n root|pod|1|30\n";

const term = (within, name) => within.locator(`[data-term="${name}"]`).first();

test("a term's meaning loads when it is asked for, by keyboard too, and moves nothing", async ({ page }) => {
  const { requests } = watch(page);
  await page.reload();
  const [word, note] = [term(page.locator(".lines"), "LevelFS"), page.locator(".meaning")];
  await word.focus();
  const place = await word.boundingBox();
  expect(requests.join()).not.toContain("lesson");
  await page.keyboard.press("Enter");
  await expect(note).toContainText("part of the shares divided by its part of the usage");
  await expect(note).toBeInViewport({ ratio: 1 });
  expect(await word.boundingBox()).toEqual(place);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(note).toHaveCount(0);
  await expect(word).toBeFocused();
});

test("a term is marked once in a passage, and never in a name", async ({ page }) => {
  await open(page, TREE);
  await find(page, "pod");
  await expect(page.locator(".answers").getByText("pod", { exact: true }).first()).toBeVisible();
  await expect(page.locator("[data-term=pod], [data-term=ceiling]")).toHaveCount(0);
  const marked = await page.locator("p:has(.term)").evaluateAll((all) => all.map((it) => [...it.querySelectorAll(".term")].map((each) => each.dataset.term)));
  expect(marked).toEqual(marked.map((names) => [...new Set(names)]));
});

plain.describe("on a phone", () => {
  plain.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

  plain("a tap opens and closes a meaning in an embed of another site", async ({ page }) => {
    const { address } = publish({
      "index.html": `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
        <script src="${OTHER_ADDRESS}embed.js"></script><h1>Ours</h1>
        <share-tree panes="algorithm"><script type="text/plain">${TREE}</script></share-tree>`,
    });
    await page.goto(address);
    const [word, note] = [term(page, "rank"), page.locator(".meaning")];
    for (const closer of [word, page.locator("h1")]) {
      await word.tap();
      await expect(note).toContainText("counted down from the number of users");
      await expect(note).toBeInViewport({ ratio: 1 });
      await closer.tap();
      await expect(note).toHaveCount(0);
    }
  });
});

plain("the single file has its glossary with no network", async ({ page, context }) => {
  await context.setOffline(true);
  await page.goto(new URL("sharetree.html", DIST).href);
  await term(page.locator(".lines"), "LevelFS").click();
  await expect(page.locator(".meaning")).toContainText("The highest goes first");
});
