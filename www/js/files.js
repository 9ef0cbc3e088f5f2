// Hands files to the reader.

/** How many of a PNG's pixels stand for one of the picture's. */
const SHARPNESS = 2;
/** The longest side of a canvas that browsers agree on. */
const LONGEST_SIDE = 16_384;

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function save(name, content) {
  const link = document.createElement("a");
  link.download = name;
  // With a type of text, some browsers add ".txt" to the name.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {string} svg
 */
export async function savePng(name, svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  save(name, await canvas.convertToBlob());
}
