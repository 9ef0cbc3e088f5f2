// Starts the program, and hands the reader's text back if it should ever stop.

import { anticipate, loadProgram, onTrap } from "./program.js";
import { watchTerms } from "./terms.js";

const rescue = /** @type {HTMLDialogElement} */ (document.getElementById("rescue"));
let entrusted = () => "";

/** @param {unknown} cause */
function stop(cause) {
  if (rescue.open) return;
  const [text, note] = rescue.querySelectorAll("textarea, .quiet");
  text.textContent = entrusted();
  note.textContent = String(cause);
  rescue.showModal();
}

onTrap(stop);
// A change joins the draft only when it has been made, which on a vast tree takes seconds.
addEventListener("beforeunload", (event) => !rescue.open && document.querySelector("[data-unsaved]") && event.preventDefault());
rescue.addEventListener("cancel", (event) => event.preventDefault());
for (const button of rescue.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    if (button.name === "afresh") sessionStorage.removeItem("sharetree-draft");
    location.reload();
  });
}

/** @param {import("./exports.js").Program} program */
function start(program) {
  program.startPage(/** @type {HTMLElement} */ (document.getElementById("page")), {
    /** @type {(memory: WebAssembly.Memory, start: number, length: number) => void} */
    entrust(memory, start, length) {
      entrusted = () => new TextDecoder().decode(new Uint8Array(memory.buffer, start, length));
    },
    defineElement: () => import("./element.js"),
    png: async (/** @type {string} */ svg) => (await import("./png.js")).png(svg),
  });
  anticipate(document);
}

/** @type {Promise<typeof import("./lesson-page.js")> | undefined} */
let lessons;

function followAddress() {
  if (/^#(lesson|gallery|glossary)/.test(location.hash)) lessons ??= import("./lesson-page.js");
  lessons?.then((loaded) => loaded.follow(), () => alert("The lessons could not be downloaded. Check your connection and reload the page."));
}

addEventListener("hashchange", followAddress);
followAddress();
watchTerms(document);
// The example is not what someone with a link has come to see.
if (location.hash.includes("tree=")) document.querySelector(".first-picture")?.remove();
loadProgram()
  .then(start, (error) => document.querySelector("#page [role=status]")?.replaceChildren(error.message))
  .catch(stop);
