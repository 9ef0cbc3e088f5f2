// What a <share-tree> shows in place of its figure, or above it.

/**
 * @param {string} tag
 * @param {string} className
 * @returns {HTMLElement}
 */
export function part(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/**
 * Takes about the room that the figure will.
 * @param {HTMLElement} frame
 * @param {string[]} panes
 */
export function showWaiting(frame, panes) {
  const tall = ["picture", "table"].filter((pane) => panes.includes(pane));
  frame.replaceChildren(part("p", `card message waiting ${tall.join("-")}-room`, "Loading the figure…"));
}

/**
 * @param {HTMLElement} frame
 * @param {number} done from 0 to 1
 * @param {AbortController} reading
 */
export function showProgress(frame, done, reading) {
  const bar = frame.querySelector(".waiting progress") ?? Object.assign(part("progress", ""), { ariaLabel: "Read so far" });
  bar.setAttribute("value", String(done));
  if (bar.isConnected) return;
  const waiting = frame.querySelector(".waiting") ?? part("p", "card message waiting");
  const cancel = part("button", "", "Cancel");
  cancel.addEventListener("click", () => reading.abort());
  waiting.replaceChildren("Reading…", bar, cancel);
  frame.replaceChildren(waiting);
}

/**
 * @param {HTMLElement} frame
 * @param {unknown} error
 */
export function showError(frame, error) {
  const message = part("p", "card message", error instanceof Error ? error.message : String(error));
  message.role = "alert";
  frame.querySelector(".message")?.remove();
  frame.prepend(message);
}
