// Tells a dark page from a light one by the colour of its text, which needs no help from its theme.

/**
 * Calls `follow` whenever the colour that `probe` inherits changes, and returns a way to ask again.
 * The probe's style makes each change a transition, which is the only way to hear of it.
 * @param {HTMLElement} probe
 * @param {(dark: boolean) => void} follow
 * @returns {() => void}
 */
export function watchTheme(probe, follow) {
  const look = () => follow(isBright(getComputedStyle(probe).color));
  probe.addEventListener("transitionend", look);
  return look;
}

/**
 * @param {string} colour in any of CSS's notations
 * @returns {boolean}
 */
function isBright(colour) {
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
