// Builds dist/. With --quick, one unoptimised full build stands in for both.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";
import { singleFile } from "./single.js";

const PROGRAM = ["sharetree-www.js", "sharetree-www_bg.wasm"];
const FULL_SITE = "target/full-site";
const quick = process.argv.includes("--quick");

/** @param {string} path */
const read = (path) => readFileSync(path, "utf8");

/** @param {string[]} options */
function trunk(...options) {
  const profile = quick ? ["--cargo-profile", "quick"] : ["--release", "--cargo-profile", "web"];
  execFileSync("trunk", ["build", ...profile, ...options], { stdio: "inherit" });
}

/**
 * @param {string} source
 * @param {string} path of a script or a style sheet in dist/
 */
function publish(source, path) {
  const loader = path.endsWith(".css") ? "css" : "js";
  writeFileSync(join("dist", path), quick ? source : transformSync(source, { loader, minify: true }).code);
}

if (quick) trunk("--features", "full");
else {
  trunk("--features", "full", "--dist", FULL_SITE);
  trunk();
}
for (const file of PROGRAM) cpSync(join(quick ? "dist" : FULL_SITE, file), join("dist/full", file));

const sheets = readdirSync("dist").filter((file) => file.endsWith(".css"));
for (const file of [...sheets, PROGRAM[0], `full/${PROGRAM[0]}`]) publish(read(join("dist", file)), file);
for (const file of readdirSync("www/js").filter((file) => file.endsWith(".js") && file !== "program-inline.js")) {
  publish(read(join("www/js", file)), file);
}

// A figure has the page's sheets in the page's order, with its own in place of page.css.
const linked = [...read("www/index.html").matchAll(/rel="css" href="(.*?)"/g)].map((link) => basename(link[1]));
const figure = linked.map((file) => read(file === "page.css" ? "www/style/figure.css" : join("dist", file)));
publish(`export default ${JSON.stringify(figure.join("\n"))};`, "style.js");

publish(`export default ${JSON.stringify(read("www/style/lessons.css"))};`, "lesson-style.js");
cpSync("www/lessons", "dist/lessons", { recursive: true });

cpSync("www/frame.html", "dist/frame.html");
publish(read("www/style/frame.css"), "frame.css");
cpSync("www/js/api.d.ts", "dist/engine.d.ts");
// Node takes the scripts for modules wherever dist/ is copied.
writeFileSync("dist/package.json", '{ "type": "module" }\n');
writeFileSync("dist/sharetree.html", await singleFile("dist"));
