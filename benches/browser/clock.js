// Runs in the page. Times what a reader waits for.

const SHORT_REST = 60;
/** Milliseconds before the next act. The first lets the page finish loading, as a reader does. */
let rest = 1000;

/** @returns {Promise<number>} */
const frameStart = () => new Promise(requestAnimationFrame);

/** Asked for within a frame, this comes once that frame has been laid out and painted. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Lets the promises run on which the page draws. */
async function promisesRun() {
  for (let turn = 0; turn < 20; turn++) await null;
}

/**
 * From `act` to the end of the first painted frame in which `isDone`. It acts as a frame starts,
 * as input does, so that the wait for the display is not counted.
 * @param {() => unknown} act
 * @param {() => unknown} isDone
 * @returns {Promise<{ time: number, stall: number }>} milliseconds in all, and of the longest frame
 */
export async function timed(act, isDone = () => true) {
  await new Promise((resolve) => setTimeout(resolve, rest));
  rest = SHORT_REST;
  await frameStart();
  const start = performance.now();
  let [last, stall] = [start, 0];
  act();
  for (;;) {
    await promisesRun();
    const done = isDone();
    await nextTask();
    const now = performance.now();
    [last, stall] = [now, Math.max(stall, now - last)];
    if (done) return { time: now - start, stall };
    if (now - start > 60_000) throw new Error(`This never came: ${isDone}`);
    await frameStart();
  }
}

/** @param {number[]} numbers */
export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * @param {number} span in milliseconds
 * @returns {Promise<number>} frames a second
 */
export async function frameRate(span) {
  const start = await frameStart();
  let [frames, now] = [0, start];
  for (; now - start < span; frames++) now = await frameStart();
  return (frames * 1000) / (now - start);
}
