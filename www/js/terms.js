// Notices that a term has been pressed. What shows its meaning loads only then.

/** @param {EventTarget} within */
export function watchTerms(within) {
  within.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.term) import("./lesson-glossary.js").then(({ define }) => define(target));
  });
}
