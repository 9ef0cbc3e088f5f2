// Runs in the page. Each function times one way of using sharetree on one tree.

import { measure as measureBaseline } from "./baseline.js";
import { timed } from "./clock.js";
import { button, measure as measurePanes, one } from "./explainer.js";

/** @typedef {(sample: import("./main.js").Sample) => Promise<Record<string, number>>} Timer */

/** @type {(sample: import("./main.js").Sample) => Promise<string>} */
const textOf = async ({ file }) => (await fetch(`/target/bench/${file}`)).text();

/** @param {string} name of a script in dist/ */
const script = (name) => import(`/dist/${name}.js`);

/** Downloads are weighed, not timed. */
const downloadAll = async () => (await script("program")).loadProgram("capacity", "fair", "yunikorn");

const closeDialog = () => timed(() => one(document, 'dialog[open] [aria-label="Close"]').click(), () => !document.querySelector("dialog[open]"));

/** @type {Timer} */
export const baseline = async (sample) => measureBaseline(await textOf(sample));

/** @type {Timer} */
export async function page(sample) {
  const [text] = await Promise.all([textOf(sample), downloadAll()]);
  const clipboardData = new DataTransfer();
  // A paste has no settings, but a saved file has.
  const isBare = Object.keys(sample.settings).length === 0;
  clipboardData.setData("text/plain", isBare ? text : JSON.stringify({ sharetree: 1, draft: { text, settings: sample.settings } }));
  const rows = () => one(document, ".grid").ariaRowCount;
  const example = rows();
  const read = await timed(
    () => document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
    () => rows() !== example,
  );
  const kept = await timed(() => {}, () => document.querySelector(".draft")?.textContent?.includes("Draft"));
  const panes = await measurePanes(document, sample);
  await timed(() => one(document, ".play").click());

  const link = await timed(() => button(document, "Copy link")?.click(), () => button(document, "Save as a file") && !document.querySelector("progress"));
  await closeDialog();
  const picture = await timed(() => button(document, "Export")?.click(), () => document.querySelector("img.preview"));
  await closeDialog();
  return { read: read.time, ...panes, "longest frame": Math.max(read.stall, kept.stall, panes["longest frame"], link.stall), link: link.time, export: Math.max(picture.time, panes.export ?? 0) };
}

/** @type {Timer} */
export async function embed(sample) {
  const [text, { ShareTree }] = await Promise.all([textOf(sample), script("element"), downloadAll()]);
  const figure = new ShareTree();
  const settings = Object.entries(sample.settings).map((pair) => pair.join("=")).join(";");
  for (const [name, value] of Object.entries({ panes: "all", editable: "", settings })) figure.setAttribute(name, value);
  document.body.append(figure);
  const read = await timed(() => figure.load(text), () => figure.shadowRoot.querySelector(".tree g"));
  const panes = await measurePanes(figure.shadowRoot, sample);
  await figure.pause();
  let made = "";
  const link = await timed(async () => (made = await figure.toLink()), () => made);
  return { read: read.time, ...panes, "longest frame": Math.max(read.stall, panes["longest frame"], link.stall), link: link.time };
}

/** @type {Timer} */
export async function api(sample) {
  /** @type {[string, typeof import("../../www/js/api.js")]} */
  const [text, engine] = await Promise.all([textOf(sample), script("engine")]);
  /** @param {(text: string, settings: Record<string, string>) => unknown} call */
  const time = (call) => {
    const start = performance.now();
    call(text, sample.settings);
    return performance.now() - start;
  };
  return { evaluate: time(engine.evaluate), "every step": time(engine.steps), picture: time(engine.svg), link: time(engine.link), export: time(engine.csv) };
}
