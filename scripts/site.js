// Builds dist/. With --quick, the page runs on an unoptimised program that is not cut into parts.

import { cpSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync, transformSync } from "esbuild";
import { firstPicture } from "./first-picture.js";
import { buildParts } from "./parts.js";
import { singleFile } from "./single.js";
import { PROGRAM, run, withQuickStrings } from "./tools.js";

/** In the order in which they apply. The page and a figure each add their own. */
const SHEETS = ["src/picture/picture.css", ...["controls", "explainer", "table", "config"].map(sheetNamed)];
/** These are folded into program.js, or serve only the single file. */
const UNPUBLISHED = ["parts.js", "program.js", "program-inline.js", "traps.js"];
const quick = process.argv.includes("--quick");

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string} name */
function sheetNamed(name) {
  return `www/style/${name}.css`;
}

/** @type {(source: string, loader: "css" | "js") => string} */
const minified = (source, loader) => (quick ? source : transformSync(source, { loader, minify: true }).code);

/** @type {(...paths: string[]) => string} */
const styles = (...paths) => minified(paths.map(read).join("\n"), "css");

/** @type {(path: string, text: string) => void} */
const publish = (path, text) => writeFileSync(join("dist", path), text);

rmSync("dist", { recursive: true, force: true });
run(["trunk", "build", ...(quick ? ["--cargo-profile", "quick"] : ["--release", "--cargo-profile", "web"])]);
mkdirSync("dist/full");
for (const file of [`${PROGRAM}.js`, `${PROGRAM}_bg.wasm`]) renameSync(join("dist", file), join("dist/full", file));
publish(`full/${PROGRAM}.js`, minified(withQuickStrings(read(`dist/full/${PROGRAM}.js`)), "js"));

const whole = { glue: `dist/full/${PROGRAM}.js`, first: `full/${PROGRAM}_bg.wasm`, parts: {} };
const { glue, first, parts } = quick ? whole : buildParts("dist");
buildSync({
  entryPoints: ["www/js/program.js"],
  alias: { "compiled-program": resolve(glue) },
  define: { FIRST_DOWNLOAD: JSON.stringify(first), PARTS: JSON.stringify(parts) },
  bundle: true,
  format: "esm",
  minify: !quick,
  outdir: "dist",
  logOverride: { "duplicate-object-key": "silent" },
});
for (const file of readdirSync("www/js").filter((file) => file.endsWith(".js") && !UNPUBLISHED.includes(file))) {
  publish(file, minified(read(join("www/js", file)), "js"));
}

publish("page.css", styles(...SHEETS, sheetNamed("page")));
publish("frame.css", styles(sheetNamed("frame")));
publish("style.js", `export default ${JSON.stringify(styles(...SHEETS, sheetNamed("figure")))};`);
publish("lesson-style.js", `export default ${JSON.stringify(styles(sheetNamed("lessons")))};`);
cpSync("www/lessons", "dist/lessons", { recursive: true });
cpSync("www/frame.html", "dist/frame.html");
cpSync("www/js/api.d.ts", "dist/engine.d.ts");
// Node takes the scripts for modules wherever dist/ is copied.
publish("package.json", '{ "type": "module" }\n');

const picture = await firstPicture("dist");
const page = read("dist/index.html").replace(/\n\s+/g, "\n").replace("FIRST_DOWNLOAD", first);
publish("index.html", page.replace("<!-- first picture -->", () => picture));
publish("sharetree.html", await singleFile("dist"));
