// Folds a built site into one page that works from a file, with no network.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";

/**
 * @param {string} site
 * @returns {Promise<string>}
 */
export async function singleFile(site) {
  const read = (/** @type {string} */ file) => readFileSync(join(site, file));
  const script = await bundle(site, read("full/sharetree-www_bg.wasm").toString("base64"));
  const page = read("index.html").toString();
  const sheets = [...page.matchAll(/<link rel="stylesheet" href="(.*?)"/g)];
  const style = sheets.map((link) => read(link[1])).join("");
  const policy = [
    "default-src 'none'",
    `script-src ${hash(script)} 'wasm-unsafe-eval'`,
    `style-src ${hash(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const head = `<link rel="icon" href="data:image/svg+xml;base64,${read("icon.svg").toString("base64")}" />
    <style>${style}</style>
    <script type="module">${script}</script>`;
  return page
    .replace(/\s*<link\s[^>]*>/g, "")
    .replace(/default-src[^"]*/, policy.join("; "))
    .replace(/<script\s[^>]*><\/script>/, () => head);
}

/**
 * @param {string} site
 * @param {string} wasm in base64
 * @returns {Promise<string>}
 */
async function bundle(site, wasm) {
  /** @type {import("esbuild").Plugin} */
  const inline = {
    name: "inline",
    setup(build) {
      build.onResolve({ filter: /^\.\/program\.js$/ }, () => ({ path: resolve("www/js/program-inline.js") }));
      build.onLoad({ filter: /lesson-files\.js$/ }, () => ({ contents: lessonFiles(join(site, "lessons")) }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: [resolve(site, "start.js")],
    alias: { "compiled-program": resolve(site, "full/sharetree-www.js") },
    define: { PROGRAM_BASE64: JSON.stringify(wasm) },
    plugins: [inline],
    bundle: true,
    format: "esm",
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * @param {string} folder
 * @returns {string} a lesson-files.js that fetches nothing
 */
function lessonFiles(folder) {
  const files = readdirSync(folder).map((file) => [basename(file, ".yaml"), readFileSync(join(folder, file), "utf8")]);
  return `const files = new Map(${JSON.stringify(files)});
    export const lessonFile = async (name) => files.get(name) ?? Promise.reject(new Error("There is no lesson " + name + "."));`;
}

/** @param {string} text */
function hash(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
