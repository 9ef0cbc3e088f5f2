// Lays the lessons over the whole page, which goes on beneath with the reader's tree untouched.

import { ShareTree } from "./element.js";
import { part } from "./notices.js";
import { keep, passedIn, resumptions } from "./lesson-progress.js";
import { homeOf, lessonSheet, showContents, showLesson } from "./lessons.js";
import { pageAddress } from "./program.js";
import { watchTerms } from "./terms.js";

const dialog = /** @type {HTMLDialogElement} */ (part("dialog", "lessons"));
const frame = part("div", "sharetree overlay");
/** @type {Promise<import("./exports.js").Classroom | void> | undefined} */
let showing;

Object.assign(dialog, { ariaLabel: "Lessons", tabIndex: -1 });
const shadow = dialog.appendChild(part("div", "")).attachShadow({ mode: "open" });
shadow.adoptedStyleSheets = [ShareTree.sheet, lessonSheet];
shadow.append(frame);
document.body.append(dialog);
watchTerms(frame);

// The page listens for keys on the document, and must not act on those meant for a lesson.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
addEventListener("keydown", (event) => dialog.open && event.target === document.body && event.stopPropagation(), true);
// A tree that the page has taken in is to be seen.
for (const kind of ["paste", "drop"]) addEventListener(kind, (event) => event.defaultPrevented && leave());
dialog.addEventListener("cancel", leave);

/** Shows what the address asks for, if it is a lesson or the list of them. */
export function follow() {
  const [, place, linked = "", stage = ""] = /^#(lessons$|gallery$|glossary$|lesson=)([^/]*)\/?(.*)/.exec(location.hash) ?? [];
  const name = homeOf(linked, stage);
  showing?.then((classroom) => classroom?.free());
  showing = undefined;
  if (!place) return dialog.close();

  const root = part("div", "room");
  const waiting = part("p", "card message waiting", "Loading…");
  frame.replaceChildren(bar(place === "lesson="), waiting, root);
  if (!dialog.open) dialog.showModal();
  dialog.focus();
  dialog.scrollTop = 0;
  const opening = place === "lesson=" ? showLesson(root, { name, stage }, hostOf(name)) : showContents(root, resumptions());
  showing = opening.then(
    (classroom) => {
      waiting.remove();
      if (place.startsWith("g")) requestAnimationFrame(() => root.querySelector(`#${place}`)?.scrollIntoView());
      return classroom;
    },
    (error) => void waiting.replaceWith(Object.assign(part("p", "card message", error.message), { role: "alert" })),
  );
}

function leave() {
  if (!dialog.open) return;
  history.pushState(null, "", location.href.split("#")[0]);
  follow();
}

/**
 * @param {boolean} inLesson
 * @returns {HTMLElement}
 */
function bar(inLesson) {
  const bar = part("div", "top");
  const back = part("button", "", "Back to the tree");
  back.addEventListener("click", leave);
  const [label, href] = inLesson ? ["All lessons", "#lessons"] : ["Glossary", "#glossary"];
  bar.append(part("b", "", "sharetree"), Object.assign(part("a", "", label), { href }), back);
  return bar;
}

/**
 * @param {string} name
 * @returns {import("./lessons.js").Host}
 */
function hostOf(name) {
  const fragment = (/** @type {string} */ stage) => `#lesson=${name}/${stage}`;
  return {
    moved: (stage) => history.replaceState(null, "", fragment(stage)),
    passed: () => passedIn(name),
    keep: (passed, next) => keep(name, passed, next),
    visit(fragment) {
      if (fragment) return void (location.hash = fragment);
      leave();
      /** @type {HTMLElement | null} */ (document.querySelector("#page header > .primary"))?.click();
    },
    // The path of a file is nobody else's business.
    waysTo: (stage) =>
      location.protocol === "file:"
        ? []
        : [
            pageAddress + fragment(stage),
            `<script src="${new URL("embed.js", pageAddress)}" defer></script>\n<share-tree lesson="${name}" stage="${stage}"></share-tree>`,
          ],
  };
}
