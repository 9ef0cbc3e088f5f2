// Starts the program, and hands the reader's text back if it should ever stop.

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

import(new URL("sharetree-www.js", import.meta.url).href)
  .then((program) => program.default())
  .catch(stop);
