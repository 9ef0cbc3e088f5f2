// What the specs share: an open page that must log no error, and Slurm's recorded answers.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

const RECORDINGS = new URL("../conformance/", import.meta.url);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(`${line.text()} (${line.location().url})`));
    page.on("request", (request) => {
      const plain = request.url().startsWith(baseURL) && request.method() === "GET";
      if (!plain || request.url().includes("?")) faults.push(`asked for ${request.url()}`);
    });
    await page.goto(".");
    await expect(page.getByRole("treegrid")).toBeVisible();
    await use(page);
    expect(faults).toEqual([]);
  },
});
export { expect };

export function recording(name, form = "sshare-alP.txt") {
  return readFileSync(new URL(`slurm/${name}/${form}`, RECORDINGS), "utf8");
}

export function largeTree() {
  return gunzipSync(readFileSync(new URL("large-sshare-alP.txt.gz", RECORDINGS))).toString();
}

/** The rows of `sshare -alP` or `sshare -al`, as objects by heading. */
export function printed(text) {
  const lines = text.trimEnd().split("\n");
  const rule = lines[1].startsWith("-") && [...lines.splice(1, 1)[0].matchAll(/-+/g)];
  const cells = (line) =>
    rule ? rule.map((dashes) => line.slice(dashes.index, dashes.index + dashes[0].length)) : line.split("|");
  const [headings, ...rows] = lines.map((line) => cells(line).map((cell) => cell.trim()));
  return rows.map((row) => Object.fromEntries(headings.map((name, at) => [name, row[at]])));
}

/** What Slurm printed as a user's FairShare. */
export function recorded(name, user) {
  return printed(recording(name)).find((each) => each.User === user).FairShare;
}

/** Pastes through the real clipboard, into whatever has the focus. */
export async function paste(page, text) {
  // Firefox has a preference in place of these.
  const isChromium = page.context().browser().browserType().name() === "chromium";
  if (isChromium) await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Pastes a tree, and waits until it is shown and kept. */
export async function open(page, text) {
  await paste(page, text);
  await expect(page.getByText("Draft kept in this tab.")).toBeAttached();
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** The helpers below also take a part of a page, such as one figure. */
const whole = (page) => page.page?.() ?? page;

export function row(page, name) {
  return page.getByRole("row").filter({ has: whole(page).getByRole("rowheader", { name, exact: true }) });
}

/** The value under a heading, in a row or in the row of that name. */
export async function value(page, line, heading) {
  await expect(page.getByRole("treegrid")).toBeVisible();
  const headings = await page.getByRole("columnheader").allTextContents();
  expect(headings).toContain(heading);
  const cells = (typeof line === "string" ? row(page, line) : line).getByRole("gridcell");
  return cells.nth(headings.indexOf(heading) - 1).locator(".value");
}

export async function expectValue(page, line, heading, text) {
  await expect(await value(page, line, heading)).toHaveText(text);
}

export async function type(page, line, heading, text) {
  await (await value(page, line, heading)).click();
  await page.locator(".editor input").fill(text);
  await page.keyboard.press("Enter");
}

/** Adds a node beside or inside the selection. */
export async function add(page, kind, name) {
  await button(page, `Add ${kind}`).click();
  await page.locator(".tools input").fill(name);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { selected: true })).toContainText(name);
}

export async function find(page, name) {
  await page.locator(".finder input").fill(name);
  await page.keyboard.press("Enter");
}

export function answer(page, topic) {
  return page.locator(`.topic[data-topic="${topic}"]`);
}

/** Opens a question that is closed at first. */
export async function ask(page, topic) {
  await answer(page, topic).getByRole("heading").getByRole("button").click();
  return answer(page, topic);
}

export async function openAllAnswers(page) {
  const closed = page.locator(".topic h2 [aria-expanded=false]");
  for (let left = await closed.count(); left > 0; left--) {
    await closed.first().click();
    await expect(closed).toHaveCount(left - 1);
  }
}

/** A node's box in the picture. */
export function box(page, name) {
  return page.locator(".tree .node").filter({ has: whole(page).locator(`title:text-is("${name}")`) });
}

/** Makes all work seem slow, and drops the timers and messages that it then waits on. Returns a way to let new ones run. */
export async function holdTimers(page) {
  const kept = await page.evaluateHandle(() => {
    const real = { setTimeout, now: Date.now, post: MessagePort.prototype.postMessage };
    let now = Date.now();
    Date.now = () => (now += 40);
    window.setTimeout = MessagePort.prototype.postMessage = () => 0;
    return real;
  });
  return () => kept.evaluate((real) => void ([window.setTimeout, Date.now, MessagePort.prototype.postMessage] = [real.setTimeout, real.now, real.post]));
}

/** Waits until nothing is fading in, as colours on their way have no settled contrast. */
function settled(frame) {
  return frame.waitForFunction(() => {
    const roots = [document, ...[...document.querySelectorAll("share-tree")].map((figure) => figure.shadowRoot)];
    const animations = roots.flatMap((root) => root?.getAnimations() ?? []);
    return animations.every((each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity);
  });
}

/** Runs every rule of axe in the theme that is on, and those on colour in the other too. */
export async function expectAccessible(page) {
  const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const [own, other] = isDark ? ["dark", "light"] : ["light", "dark"];
  for (const colorScheme of [other, own]) {
    await page.emulateMedia({ colorScheme });
    await Promise.all(page.frames().map(settled));
    // Its legacy mode opens no second tab, which would take the focus.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === own ? axe : axe.withRules(["color-contrast", "link-in-text-block"])).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)), colorScheme).toEqual([]);
  }
}

/** From the next load on, the page has its program's memory as `window.memory`. */
export function exposeMemory(page) {
  return page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const result = await instantiate(...given);
      window.memory ??= result.instance.exports.memory;
      return result;
    };
  });
}
