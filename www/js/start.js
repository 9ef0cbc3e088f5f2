// Starts the program, and hands the reader's text back if it should ever stop.

import { save, savePng } from "./files.js";
import { loadAny, loadFull } from "./program.js";
import { watchTerms } from "./terms.js";

const rescue = /** @type {HTMLDialogElement & { entrusted?: string }} */ (
  document.getElementById("rescue")
);

/** @param {unknown} cause */
function stop(cause) {
  if (rescue.open) return;
  const [text, note] = rescue.querySelectorAll("textarea, .quiet");
  text.textContent = rescue.entrusted ?? "";
  note.textContent = String(cause);
  rescue.showModal();
}

/** @param {unknown} error */
function stopIfTrapped(error) {
  // A stack that overflows inside the program is a RangeError.
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) stop(error);
}

addEventListener("error", (event) => stopIfTrapped(event.error));
addEventListener("unhandledrejection", (event) => stopIfTrapped(event.reason));
rescue.addEventListener("cancel", (event) => event.preventDefault());
for (const button of rescue.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    if (button.name === "afresh") sessionStorage.removeItem("sharetree-draft");
    location.reload();
  });
}

/**
 * @param {import("./exports.js").Program} program
 * @param {string} [handover] what the light build left
 */
function start(program, handover) {
  // Yew never takes its listeners off a root, so each build has a new one.
  const root = Object.assign(document.createElement("div"), { id: "page" });
  document.getElementById("page")?.replaceWith(root);
  let leaving = false;
  const page = new program.Started(root, {
    async needFull() {
      if (leaving) return;
      leaving = true;
      const full = await loadFull().catch(() => page.stay());
      leaving = false;
      if (full) start(full, page.leave());
    },
    defineElement: () => import("./element.js"),
    save,
    savePng,
  }, handover);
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
loadAny().then(start).catch(stop);
