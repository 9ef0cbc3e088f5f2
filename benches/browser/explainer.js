// Runs in the page. Times the panes that the page and an embed share, as a reader uses them.

import { frameRate, median, timed } from "./clock.js";

/** What the native benchmark calls these questions. The rest are "explain". */
const FEATURES = new Map([["move-up", "what it takes"], ["forecast", "forecast"], ["algorithms", "convert"], ["convert", "convert"]]);
const MOVES = 7;

/** @type {(target: Element, key: string) => unknown} */
const press = (target, key) => target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, composed: true }));

/** @type {(input: HTMLInputElement, text: string) => unknown} */
const type = (input, text) => Object.assign(input, { value: text }).dispatchEvent(new Event("input", { bubbles: true, composed: true }));

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLInputElement}
 */
export function one(root, selector) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`There is no ${selector}.`);
  return /** @type {HTMLInputElement} */ (found);
}

/** @type {(root: ParentNode, label: string) => HTMLButtonElement | undefined} */
export const button = (root, label) => [...root.querySelectorAll("button")].find((it) => it.textContent?.startsWith(label));

/**
 * @param {ParentNode} root
 * @param {import("./main.js").Sample} sample
 * @returns {Promise<Record<string, number>>} milliseconds, but for the frame rate
 */
export async function measure(root, { leaf, edit }) {
  /** @type {Record<string, number>} */
  const times = {};
  /** @type {(feature: string, ...use: Parameters<typeof timed>) => Promise<void>} */
  const keepWorst = async (feature, act, isDone = () => true) => {
    const { time, stall } = await timed(act, () => isDone() && !root.querySelector("progress"));
    times[feature] = Math.max(times[feature] ?? 0, time);
    times["longest frame"] = Math.max(times["longest frame"] ?? 0, stall);
  };

  const finder = one(root, ".finder input");
  await keepWorst("find", () => type(finder, leaf), () => root.querySelector('[role="option"]'));
  await keepWorst("explain", () => press(finder, "Enter"), () => root.querySelector(".topic p"));

  // An edit in the table where there is a cell for it, and else in the queue's settings.
  const { field, value } = edit.set;
  const cell = root.querySelector(`[aria-selected="true"] [data-column="${field}"] .editable`);
  await timed(() => /** @type {HTMLElement | undefined} */ (cell ?? button(root, "Settings"))?.click());
  const box = one(root, cell ? ".editor input" : `.node-pane input[aria-label^="${field.slice(0, 3)}" i]`);
  box.value = value;
  const submit = () => (cell ? press(box, "Enter") : box.dispatchEvent(new Event("change", { bubbles: true })));
  await keepWorst("edit", submit, () => root.querySelector('[data-topic="changes"]'));
  if (button(root, "Edited file")) await keepWorst("export", () => button(root, "Edited file")?.click(), () => root.querySelector(".file-pane"));
  await timed(() => button(root, "Values")?.click());

  for (const topic of root.querySelectorAll(".topic")) {
    const toggle = one(topic, "h2 button");
    if (toggle.ariaExpanded === "true") await timed(() => toggle.click());
    await keepWorst(FEATURES.get(topic.getAttribute("data-topic") ?? "") ?? "explain", () => toggle.click());
    await timed(() => toggle.click());
  }

  const { seek, step } = await moves(0);
  await timed(() => (type(one(root, ".scrubber"), "0"), one(root, ".play").click()));
  return { ...times, seek: median(seek), step: median(step), "frames a second": await frameRate(1200) };
}

/**
 * Seeks and steps in the explainer that is open.
 * @param {number} round each goes to other places
 * @returns {Promise<{ seek: number[], step: number[] }>} milliseconds
 */
export async function moves(round) {
  const root = document.querySelector("share-tree")?.shadowRoot ?? document;
  const scrubber = one(root, ".scrubber");
  const [seek, step] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let move = round * MOVES + 1; seek.length < MOVES; move++) {
    seek.push((await timed(() => type(scrubber, String(Math.floor(((move * 0.37) % 1) * Number(scrubber.max)))))).time);
    step.push((await timed(() => one(root, '[aria-label="Next step"]').click())).time);
  }
  return { seek, step };
}
