// axe on every screen of the page and of a figure. A config's panes and the lessons have their own specs.

import { link } from "../../dist/engine.js";
import { publish } from "./hosts.js";
import { PHONE, box, button, expect, expectAccessible, holdTimers, largeTree, open, openAllAnswers, paste, recording, test, type, value } from "./page.js";

test.use({ reducedMotion: "reduce" });

/** Checks the page once `part` is on show. */
async function expectAccessibleWith(page, part) {
  await expect(page.locator(part).first()).toBeVisible();
  await expectAccessible(page);
}

test("axe finds nothing in the walk, the answers and the derivations", async ({ page }) => {
  await page.getByRole("slider").fill("7");
  await page.getByRole("columnheader").getByRole("button").last().click();
  await page.locator(".finder input").fill("no such");
  await expectAccessibleWith(page, ".matches");
  await page.locator(".finder input").blur();
  await open(page, recording("ft-campus"));
  await type(page, "omar", "RawUsage", "1300");
  await (await value(page, "ines", "LevelFS")).click();
  await page.locator(".finder input").fill("o");
  await expectAccessibleWith(page, "#match");
  await button(page.locator(".detail"), "Close").click();
  // Tall enough for every answer, as axe does not judge colours that are scrolled away.
  await page.setViewportSize({ width: 1440, height: 5000 });
  await openAllAnswers(page);
  await expectAccessibleWith(page, ".plot");
  await open(page, recording("ft-one-account-among-110", "user-sshare-U.txt"));
  await expectAccessibleWith(page, ".node.unseen");
});

test("axe finds nothing in the prompts and notices", async ({ page }) => {
  await type(page, "eli", "RawShares", "lots");
  await expectAccessibleWith(page, ".notice");
  await page.keyboard.press("Escape");
  await button(page, "Rename").click();
  await expectAccessibleWith(page, "form.tools");
  await page.keyboard.press("Escape");
  await button(page, "Move").click();
  await expectAccessibleWith(page, ".hint");
  await page.keyboard.press("Escape");
  await page.getByRole("treegrid").focus();
  const release = await holdTimers(page);
  await paste(page, largeTree());
  await page.keyboard.press("Shift");
  await expect(page.locator(".reading")).toBeVisible();
  await release();
  await expectAccessible(page);
  await expect(page.locator(".reading")).toBeVisible();
});

test("axe finds nothing in the dialogs", async ({ page }) => {
  await paste(page, "no tree here");
  await expectAccessibleWith(page, "dialog .finding");
  const dialogs = { Keys: "kbd", Examples: ".examples", Forget: ".primary", "Copy link": ".names", Export: "img", Embed: "share-tree .tree" };
  for (const [name, part] of Object.entries(dialogs)) {
    await page.keyboard.press("Escape");
    await button(page.locator("header"), name).click();
    await expectAccessibleWith(page, `dialog[open] ${part}`);
  }
  await page.evaluate(() => dispatchEvent(new ErrorEvent("error", { error: new WebAssembly.RuntimeError("unreachable") })));
  await expectAccessibleWith(page, "#rescue");
});

test("axe finds nothing in figures and frames, whether they open or not", async ({ page, baseURL }) => {
  const tree = link(recording("ft-campus"));
  const figures = `<share-tree link="${tree}" select="omar" panes="picture steps table algorithm answers findings" editable></share-tree>
    <share-tree link="${tree}" panes="picture steps"></share-tree><share-tree>no tree here</share-tree>
    <iframe title="Our shares" src="${baseURL}frame.html${tree.slice(tree.indexOf("#"))}" width="1100" height="1000"></iframe>`;
  const head = `<title>Shares</title><style>html { color-scheme: light dark; background: Canvas }</style><link rel="icon" href="data:,"><script src="${baseURL}embed.js"></script>`;
  const { address } = publish({ "index.html": `<!doctype html><html lang="en">${head}<main><h1>Shares</h1>${figures}</main>` });
  const host = await page.context().newPage();
  await host.setViewportSize({ width: 1200, height: 4000 });
  await host.goto(address);
  await expect(host.locator(".tree")).toHaveCount(2);
  await expect(host.frameLocator("iframe").locator(".tree")).toBeVisible();
  await expectAccessibleWith(host, "[role=alert]");
});

test("with forced colours, what is chosen and where the walk is still show", async ({ page }) => {
  await page.emulateMedia({ forcedColors: "active" });
  await page.getByRole("slider").fill("7");
  await box(page, "eli").click();
  await page.locator(".finder input").fill("o");
  for (const chosen of [".scheduler[aria-current]", "#match"]) await expect(page.locator(chosen)).toHaveCSS("outline-style", "solid");
  await expect(page.getByRole("slider")).toHaveCSS("background-image", /gradient/);
  const style = (row, part) => page.locator(`.rows > ${row} > :first-child`).evaluate((name, part) => ({ ...getComputedStyle(name, part) }), part);
  expect((await style("[aria-selected=true]", "::before")).borderLeftWidth).toBe("3px");
  expect((await style(".current", "::after")).content).toContain("▸");
});

test("the theme can be switched, and stays so", async ({ page }) => {
  await button(page, "Switch light and dark").click();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("turning the table shows each column whole", async ({ page }) => {
    await open(page, recording("ft-campus"));
    const shownWhole = () =>
      page.getByRole("columnheader").evaluateAll((headings) => {
        const edges = headings.map((heading) => heading.getBoundingClientRect());
        const isWhole = (_, at) => edges[at].left >= edges[0].right - 1 && edges[at].right <= edges.at(-1).left + 1;
        return [headings[0], ...headings.filter(isWhole), headings.at(-1)].map((heading) => heading.textContent);
      });
    await expect(button(page, "More columns →")).toBeVisible();
    const seen = new Set(await shownWhole());
    while (await button(page, "More columns →").isVisible()) {
      await button(page, "More columns →").tap();
      await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));
      for (const name of await shownWhole()) seen.add(name);
    }
    expect([...seen].sort()).toEqual((await page.getByRole("columnheader").allTextContents()).sort());
  });

  test("a refusal leaves the header in reach, and the table's tip is whole", async ({ page }) => {
    await page.goto("#tree=1.eAAA");
    const [header, refusal] = await Promise.all(["banner", "alert"].map((role) => page.getByRole(role).boundingBox()));
    expect(refusal.y).toBeGreaterThanOrEqual(header.y + header.height);
    await open(page, recording("ft-campus"));
    const tip = page.getByText("Click an underlined value");
    await expect(tip).toBeVisible();
    expect(await tip.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  });

  test("a tap on the picture selects, and axe finds nothing", async ({ page }) => {
    await box(page, "eli").tap();
    await button(page, "Jump to eli").tap();
    await expect(page.locator(".rung.current")).toContainText("1.000");
    await expect(page.locator(".rung.current")).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  });
});
