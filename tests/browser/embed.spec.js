import { expect, test } from "@playwright/test";
import { link } from "../../dist/engine.js";
import { AWKWARD_TREE, HOST_ADDRESS, OTHER_ADDRESS, YAML, publish, watch } from "./hosts.js";
import { box, button, expectValue, recording, row, value } from "./page.js";

const CAMPUS = recording("ft-campus");
const INLINE = `
      Account|User|RawShares|RawUsage
      root|||
       lab||1|40
        lab|wren|1|10
        lab|finch|1|30
    `;
/** The policy that docs/embedding.md gives, for a site that loads sharetree from another origin. */
const POLICY = `default-src 'none'; script-src ${OTHER_ADDRESS} 'wasm-unsafe-eval'; connect-src 'self' ${OTHER_ADDRESS}`;
const CLASHING = `
  * { box-sizing: content-box; letter-spacing: 3px; text-transform: uppercase; }
  body { font: italic 30px/3 serif; text-align: right; white-space: pre; color: #222; }
  body.night { color: oklch(0.9 0 0); background: #111; }
  div, button, svg, p, section, .card, .explainer { display: none !important; }`;

async function host(page, body, files = {}) {
  const head = `<meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="host.css">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}; img-src data:; style-src 'self'">
    <script src="${OTHER_ADDRESS}embed.js"></script>`;
  const { address } = publish({ "index.html": `<!doctype html>${head}<body>${body}`, "host.css": "", "campus.txt": CAMPUS, ...files });
  const seen = watch(page);
  await page.goto(address);
  await page.evaluate(() => customElements.whenDefined("share-tree").then(() => {}));
  return { address, ...seen };
}

test("three figures stand apart from a clashing page, and no request carries a tree", async ({ page, context }) => {
  await page.setViewportSize({ width: 900, height: 3200 });
  const { address, requests, errors } = await host(
    page,
    `<share-tree id="a" src="campus.txt" select="omar" step="4"></share-tree>
     <share-tree id="b" editable>${INLINE}</share-tree>
     <share-tree id="c" link="${link(AWKWARD_TREE)}" panes="table" theme="dark"></share-tree>`,
    { "host.css": CLASHING },
  );
  const [a, b, c] = ["#a", "#b", "#c"].map((id) => page.locator(id));
  await expect(a.locator(".position")).toContainText("Step 4 of");
  await expect(box(a, "omar")).toHaveClass(/selected/);
  await expect(button(a, "Undo")).toHaveCount(0);
  await expect(row(c, "=1+1")).toBeVisible();
  for (const [property, own] of Object.entries({ "letter-spacing": "normal", "text-transform": "none", "font-style": "normal", "white-space": "normal" })) {
    await expect(a.locator(".sentence")).toHaveCSS(property, own);
  }

  await (await value(b, "wren", "RawUsage")).click();
  await b.locator(".editor input").fill("90");
  await page.keyboard.press("Enter");
  await expectValue(b, "finch", "FairShare", "1.000000");
  await expect(a.locator(".position")).toContainText("Step 4 of");

  await expect(a.locator(".sharetree")).toHaveCSS("color-scheme", "light");
  await expect(c.locator(".sharetree")).toHaveCSS("color-scheme", "dark");
  await page.evaluate(() => document.body.classList.add("night"));
  await expect(a.locator(".sharetree")).toHaveCSS("color-scheme", "dark");

  expect(page.url()).toBe(address);
  expect(await page.evaluate(async () => [document.styleSheets.length, sessionStorage.length, await indexedDB.databases()])).toEqual([1, 0, []]);
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
  const asked = requests.map((request) => `${request.method()} ${request.url()}`);
  const programs = asked.filter((line) => line.endsWith(".wasm"));
  expect(programs).toEqual([...new Set(programs)]);
  const isOurs = (line) => /^GET [\w./-]+\.(js|wasm)$/.test(line.replace(OTHER_ADDRESS, ""));
  expect(asked.filter((line) => !isOurs(line))).toEqual(["", "host.css", "campus.txt"].map((file) => `GET ${address}${file}`));
  expect(errors).toEqual([]);
});

test("a figure loads when it is near, and leaves the host's keys and scrolling alone", async ({ page }) => {
  const { requests } = await host(page, `<main></main><share-tree src="campus.txt" autoplay></share-tree><main></main>`, { "host.css": "main { height: 4000px }" });
  await page.evaluate(() => {
    window.keys = [];
    addEventListener("keydown", (event) => window.keys.push([event.key, event.defaultPrevented]));
  });
  await expect(page.getByText("Loading the figure")).toBeAttached();
  await page.waitForLoadState("networkidle");
  expect(requests.filter((request) => /wasm|campus/.test(request.url()))).toEqual([]);
  await page.evaluate(() => scrollTo(0, 3900));
  await expect(page.locator(".position")).toContainText("Step 3 of");
  await page.keyboard.press(".");
  await button(page, "Pause").click();
  const top = await page.evaluate(() => scrollY);
  await page.keyboard.press("End");
  await expect(button(page, "Replay")).toBeVisible();
  expect(await page.evaluate(() => [window.keys, scrollY])).toEqual([[[".", false]], top]);
  await page.locator(".viewport").hover();
  await expect(async () => {
    await page.mouse.wheel(0, -400);
    expect(await page.evaluate(() => scrollY)).toBeLessThan(top);
  }).toPass();
});

test("a figure's file may be UTF-16", async ({ page }) => {
  const file = Buffer.from("\ufeffUser,Shares,Usage\r\nzoë,1,5\r\n", "utf16le");
  await host(page, `<share-tree src="wide.txt" panes="table"></share-tree>`, { "wide.txt": file });
  await expect(row(page, "zoë")).toBeVisible();
});

test("every subset of the panes shows just those", async ({ page }) => {
  const PARTS = { picture: ".tree", steps: ".transport", table: ".grid", algorithm: ".lines", answers: ".topic", findings: ".findings" };
  const { errors } = await host(page, `<share-tree src="campus.txt" select="omar"></share-tree>`);
  const figure = page.locator("share-tree");
  for (let subset = 0; subset < 64; subset++) {
    const panes = Object.keys(PARTS).filter((_, at) => subset & (1 << at));
    await figure.evaluate((element, panes) => element.setAttribute("panes", panes), panes.join(", "));
    const shown = (element, parts) => Object.keys(parts).filter((pane) => element.shadowRoot.querySelector(parts[pane])?.getBoundingClientRect().height > 20);
    await expect.poll(() => figure.evaluate(shown, PARTS), { intervals: [30] }).toEqual(panes);
  }
  expect(errors).toEqual([]);
});

test("methods drive a figure, and events follow it", async ({ page }) => {
  await host(page, `<share-tree src="campus.txt" settings="algorithm=classic; dampening=2"></share-tree>`);
  await expect(page.getByRole("treegrid")).not.toContainText("LevelFS");
  const story = await page.locator("share-tree").evaluate(async (figure, yaml) => {
    await figure.ready;
    const heard = [];
    for (const name of ["ready", "step", "play", "select"]) {
      document.addEventListener(`sharetree-${name}`, ({ detail }) => heard.push(`${name} ${detail.step === detail.steps ? "last" : detail.step}`));
    }
    await figure.seek(3);
    await figure.next();
    await figure.previous();
    const { selection } = await figure.select("omar");
    await figure.play();
    await figure.pause();
    document.body.prepend(figure);
    const refused = await figure.seek(9999).catch((error) => error.code);
    const link = await figure.toLink();
    figure.removeAttribute("settings");
    await figure.load(yaml);
    return { heard, selection, refused, link };
  }, YAML);
  expect(story.heard).toEqual(["step 3", "step 4", "step 3", "select 3", "step 4", "play 4", "play 4", "ready last"]);
  expect(story).toMatchObject({ selection: expect.stringMatching(/^root\/.*\/omar$/), refused: "no-step" });
  await expect(page.getByRole("treegrid")).toContainText("LevelFS");
  await page.goto(story.link);
  await expect(page.locator(".position")).toContainText("Step 4 of");
});

test("an author's mistakes are named in the figure", async ({ page }) => {
  const mistakes = {
    'src="absent.txt"': "its server answered 404",
    'link="#tree=1.eJy"': "cut short",
    'src="campus.txt" select="nobody"': "No row is named nobody",
    'src="campus.txt" step="0"': "There is no step 0",
    'src="campus.txt" panes="pictures"': "There is no pane pictures",
  };
  await host(page, Object.keys(mistakes).map((each) => `<share-tree ${each}></share-tree>`).join(""));
  for (const [at, message] of Object.values(mistakes).entries()) {
    const figure = page.locator("share-tree").nth(at);
    await figure.evaluate((element) => element.ready.catch(() => {}));
    await expect(figure.getByRole("alert")).toContainText(message);
  }
});

for (const form of ["Script and element", "Iframe, for a wiki"]) {
  test(`the dialog's snippet works: ${form}`, async ({ page, baseURL }) => {
    await page.goto(baseURL.replace("127.0.0.1", "published.test") + link(CAMPUS, {}, { step: 5 }));
    await expect(page.locator(".position")).toContainText("Step 5 of");
    await button(page, "Embed").click();
    const preview = page.locator("share-tree");
    await expect(preview.getByRole("treegrid")).toBeAttached();
    await page.getByRole("checkbox", { name: "Table", exact: true }).uncheck();
    await page.getByRole("checkbox", { name: "Algorithm" }).check();
    await page.getByRole("combobox", { name: "Theme" }).selectOption("Dark");
    await page.getByRole("combobox", { name: "Form" }).selectOption(form);
    const check = async (figure) => {
      await expect(figure.locator(".position")).toContainText("Step 5 of");
      await expect(figure.locator(".lines")).toBeVisible();
      await expect(figure.getByRole("treegrid")).toHaveCount(0);
      await expect(figure.locator(".sharetree")).toHaveCSS("color-scheme", "dark");
    };
    await check(preview);
    const { address } = publish({ "index.html": await page.getByLabel("The snippet").inputValue() });
    await page.goto(address.replace("127.0.0.1", "published.test"));
    await check(form.startsWith("Iframe") ? page.frameLocator("iframe") : page);
  });
}

test("the script also works as a module, from a sub-folder, around a pre", async ({ page }) => {
  const body = `<script type="module" src="${HOST_ADDRESS}site/embed.js"></script><share-tree><pre>${INLINE}</pre></share-tree>`;
  await page.goto(publish({ "index.html": body }).address);
  await expectValue(page, "wren", "FairShare", "1.000000");
});

test("a figure's link to an answer opens the page on the deciding step", async ({ page, context }) => {
  await host(page, `<share-tree src="campus.txt" select="eli" panes="answers"></share-tree>`);
  const opening = context.waitForEvent("page");
  await button(page, "Link to this answer").click();
  await expect((await opening).locator(".sentence")).toContainText("The children of root line up");
});
