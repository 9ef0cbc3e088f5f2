// Finds the text that a <share-tree> is to show.

/**
 * @param {HTMLElement} element
 * @returns {Promise<string>} a tree's text, a link or a saved file
 */
export async function textOf(element) {
  const [link, src] = [element.getAttribute("link"), element.getAttribute("src")];
  if (link) return link;
  // An address with a tree in it is read, not fetched.
  if (src) return src.includes("#tree=") ? src : fetched(src);
  if (document.readyState === "loading") {
    await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
  }
  return dedented((element.querySelector("script, pre") ?? element).textContent ?? "");
}

/**
 * @param {string} src
 * @param {string} what is there, for the message
 * @returns {Promise<string>}
 */
export async function fetched(src, what = "tree") {
  const response = await fetch(src).catch(() => undefined);
  if (response?.ok) return decoded(await response.blob());
  const cause = response ? `its server answered ${response.status}` : "it is out of reach, or this page may not read it";
  throw Object.assign(new Error(`The ${what} at ${response?.url ?? src} could not be loaded: ${cause}.`), { code: "src" });
}

/**
 * Unlike `Response.text`, a `FileReader` heeds the byte order mark of UTF-16.
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
async function decoded(blob) {
  const reader = new FileReader();
  reader.readAsText(blob, "utf-8");
  await new Promise((ended) => (reader.onloadend = ended));
  return String(reader.result ?? "");
}

/**
 * `text` without the indent that it has from the HTML around it.
 * @param {string} text
 * @returns {string}
 */
function dedented(text) {
  const lines = text.replace(/^\s*\n/, "").split("\n");
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const common = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
  return lines.map((line) => line.slice(common)).join("\n");
}
