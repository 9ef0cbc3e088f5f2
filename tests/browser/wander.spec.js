// A long random session. MOVES=10000 makes it the whole length, and SEED picks another.

import { confirmed } from "./config.js";
import { button, expect, exposeMemory, recording, test } from "./page.js";
import { installWanderer } from "./wanderer.js";

const MOVES = Number(process.env.MOVES ?? 500);
const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = 10;
const MIB = 2 ** 20;

const TEXTS = [
  recording("ft-campus"),
  recording("ft-partitions"),
  recording("classic-parent"),
  recording("ft-one-account-among-110", "sshare-A-al.txt"),
  ...Object.entries({
    "yarn-capacity": ["03-yarn-8917-partition", "07-weights", "08-mixed-vectors"],
    "yarn-fair": ["floors-and-caps-per-resource", "weights-on-two-levels"],
    yunikorn: ["max-is-inherited-type-by-type", "used-capacity-unset-versus-zero"],
  }).flatMap(([scheduler, names]) => names.map((name) => confirmed(scheduler, name).text)),
];

/** What the page holds after a collection, with the same tree on show each time. */
async function held(page, browser) {
  await page.evaluate((text) => window.wander.paste(text), TEXTS[0]);
  await page.evaluate(() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go))));
  const wasm = await page.evaluate(() => window.memory.buffer.byteLength);
  await browser.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners: listeners } = await browser.send("Memory.getDOMCounters");
  return { wasm, heap: (await browser.send("Runtime.getHeapUsage")).usedSize, nodes, listeners };
}

// Tall enough for every row of the table.
test.use({ viewport: { width: 1000, height: 2400 }, reducedMotion: "reduce" });

test(`${MOVES} random edits, undos, steps and pastes raise no error, lose nothing and do not leak`, async ({ page }) => {
  test.setTimeout(120_000 + MOVES * 400);
  await exposeMemory(page);
  await page.reload();
  await expect(page.getByRole("treegrid")).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const wanderer = { seed: SEED, texts: TEXTS };
  await page.evaluate(installWanderer, wanderer);
  await page.evaluate(() => window.wander.upTo(0));
  for (const text of TEXTS) await page.evaluate((text) => window.wander.paste(text), text);

  const rounds = [];
  let done;
  while (rounds.length < ROUNDS) {
    done = await page.evaluate((total) => window.wander.upTo(total), (MOVES * (rounds.length + 1)) / ROUNDS);
    rounds.push(await held(page, browser));
  }
  if (process.env.MOVES) console.log(rounds, done);
  expect(Object.keys(done)).toHaveLength(10);
  expect(Math.min(done.edits, done["edits refused"], done.Undo, done.steps)).toBeGreaterThan(MOVES / 25);
  const [early, last] = [rounds[2], rounds.at(-1)];
  expect(early.wasm).toBeGreaterThan(0);
  for (const [what, slack] of Object.entries({ wasm: MIB, heap: MIB, nodes: 100, listeners: 10 })) {
    expect(last[what], what).toBeLessThanOrEqual(early[what] + slack);
  }

  // A reload keeps all that is on show, and all that can be undone.
  await page.evaluate((total) => window.wander.upTo(total), MOVES + 40);
  const story = await page.evaluate(() => window.wander.past());
  await page.reload();
  await expect(button(page, "Undo")).toBeEnabled();
  await page.evaluate(installWanderer, wanderer);
  await page.evaluate((story) => window.wander.retrace(story), story);
});
