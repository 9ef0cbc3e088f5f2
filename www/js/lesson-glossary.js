// Shows a term's meaning beside it, over the page, so that nothing moves.

import { lessonFile } from "./lesson-files.js";

/** The room that is left around the note, in pixels. */
const GAP = 6;

/** @type {Promise<string> | undefined} */
let course;
/** @type {{ term: HTMLElement, close: () => void } | undefined} */
let shown;

/**
 * Opens the note on `term`, or closes it if it is open.
 * @param {HTMLElement} term
 */
export async function define(term) {
  if (shown?.term === term) return shown.close();
  const { term: name = "", meaning: own } = term.dataset;
  const meaning = own ?? (await lookUp(name));
  shown?.close();

  const note = Object.assign(document.createElement("div"), { className: "card meaning", popover: "manual", tabIndex: -1 });
  Object.assign(note, { role: "dialog", ariaLabel: name, ariaDescription: meaning });
  note.append(Object.assign(document.createElement("b"), { textContent: name }), meaning);
  // All that is outside an open dialog is inert.
  term.closest("dialog, .sharetree")?.append(note);
  if (!note.isConnected) return;
  note.showPopover();
  term.ariaExpanded = "true";

  const listening = new AbortController();
  const close = () => {
    if (note.matches(":focus")) term.focus({ preventScroll: true });
    listening.abort();
    note.remove();
    term.ariaExpanded = null;
    shown = undefined;
  };
  shown = { term, close };
  const options = { signal: listening.signal, capture: true };
  const isOutside = (/** @type {Event} */ event) => !event.composedPath().some((it) => it === note || it === term);
  for (const kind of ["click", "focusin"]) addEventListener(kind, (event) => isOutside(event) && close(), options);
  addEventListener("hashchange", close, options);
  note.addEventListener("keydown", (event) => {
    event.stopPropagation();
    if (["Escape", "Enter", " "].includes(event.key)) event.preventDefault();
    else if (event.key !== "Tab") return;
    close();
  });
  const follow = () => {
    if (!note.isConnected) return;
    // Playback may take the sentence away. The note then stays where it is being read.
    if (term.isConnected && term.dataset.term === name) place(note, term);
    requestAnimationFrame(follow);
  };
  follow();
  note.focus({ preventScroll: true });
}

/**
 * @param {string} name
 * @returns {Promise<string>}
 */
async function lookUp(name) {
  try {
    const lines = (await (course ??= lessonFile("course"))).split("\nglossary:")[1].split("\n");
    const entry = lines.find((line) => line.trim().split(/:| \| /)[0] === name) ?? "";
    return entry.slice(entry.indexOf(":") + 2);
  } catch {
    course = undefined;
    return "The glossary could not be downloaded. Check your connection and try again.";
  }
}

/**
 * Puts `note` under `term`, or over it where there is no room.
 * @param {HTMLElement} note
 * @param {HTMLElement} term
 */
function place(note, term) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = note;
  const isAbove = bottom + height + 2 * GAP > innerHeight && top > height + GAP;
  note.style.left = `${Math.max(GAP, Math.min(left - 12, document.documentElement.clientWidth - width - GAP))}px`;
  note.style.top = `${isAbove ? top - height - GAP : bottom + GAP}px`;
}
