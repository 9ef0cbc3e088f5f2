// Builds the program that the page and embeds load: a first download, and parts that follow.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PROGRAM, run, withQuickStrings } from "./tools.js";

/** Each part that `lazy!` may name, and the part that it builds on. Code that two share goes below both. */
const BASES = new Map([
  ["figures", undefined],
  ["pastes", "figures"],
  ["links", "pastes"],
  ["more", "links"],
  ["configs", "more"],
  ["capacity", "configs"],
  ["fair", "configs"],
  ["yunikorn", "configs"],
  ["lessons", "configs"],
]);
const TARGET = "wasm32-unknown-unknown";
const CARGO_FOLDER = join(process.env.CARGO_TARGET_DIR ?? "target", "split");
const WORK = "target/parts";
const FEATURES = ["bulk-memory", "multivalue", "nontrapping-float-to-int", "reference-types", "simd"];
const BINARYEN = FEATURES.map((feature) => `--enable-${feature}`);

/**
 * A browser first runs code unoptimised, where calls are dear, so small functions are inlined. It
 * then optimises each busy function whole, so large ones are kept apart.
 */
const INLINING = ["-Cllvm-args=-inline-threshold=25", "-Cllvm-args=-inline-max-stacksize=48"];

/** Less merging and inlining than usual makes more bytes, which compress to fewer. So does keeping each module's functions together. */
const FOR_BROTLI = ["--skip-pass=merge-similar-functions", "--one-caller-inline-max-function-size=60", "--reorder-functions-by-name"];
const SHRINKING = ["-Oz", ...FOR_BROTLI, "--low-memory-unused", "--strip-debug", "--strip-producers", "--quiet"];

/** @param {string} name */
const work = (name) => join(WORK, name);

/**
 * Writes the program into `site`.
 * @param {string} site
 * @returns {{ glue: string, first: string, parts: Record<string, string[]> }} the path of its
 *   script, and within `site` its first download and the files that each part needs
 */
export function buildParts(site) {
  rmSync(WORK, { recursive: true, force: true });
  run(["wasm-split-cli", compile(), WORK, "--out-name", PROGRAM]);
  const link = readFileSync(work("__wasm_split.js"), "utf8");
  const glue = bind();
  for (const part of BASES.keys()) merge(part, link);

  // A part fits only the build that it was cut from, so no cache may mix two.
  const build = createHash("sha256").update(readFileSync(work(`${PROGRAM}.wasm`)));
  for (const part of BASES.keys()) build.update(readFileSync(work(`${part}.wasm`)));
  const folder = `program-${build.digest("hex").slice(0, 8)}`;
  /** @param {string} name */
  const fileOf = (name) => `${folder}/${name}.wasm`;
  mkdirSync(join(site, folder));
  for (const name of ["first", ...BASES.keys()]) writeFileSync(join(site, fileOf(name)), readFileSync(work(`${name}.wasm`)));
  const parts = Object.fromEntries([...BASES.keys()].map((part) => [part, withBases(part).map(fileOf)]));
  return { glue, first: fileOf("first"), parts };
}

/**
 * The standard library is built afresh so that a panic is a bare trap, which saves a twelfth of
 * the weight. Cargo offers that only as an unstable option.
 * @returns {string} the path of the program, with what the splitter needs
 */
function compile() {
  const what = ["--package", PROGRAM, "--bin", PROGRAM, "--features", "split", "--profile", "web", "--target", TARGET];
  run(["cargo", "build", "--locked", ...what, "--target-dir", CARGO_FOLDER, "-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"], {
    rustFlags: ["-Zunstable-options", "-Cpanic=immediate-abort", ...INLINING, "-Ctarget-feature=+simd128", "-Clink-arg=--emit-relocs"],
    env: { RUSTC_BOOTSTRAP: "1" },
  });
  return join(CARGO_FOLDER, TARGET, "web", `${PROGRAM}.wasm`);
}

/**
 * Makes first.wasm, and the script that goes with it.
 * @returns {string} the script's path
 */
function bind() {
  run(["wasm-bindgen", "--target", "web", "--no-typescript", "--keep-lld-exports", "--no-demangle", "--out-dir", WORK, work(`${PROGRAM}.wasm`)]);
  shrink(`${PROGRAM}_bg.wasm`, "first.wasm");
  const script = work(`${PROGRAM}.js`);
  writeFileSync(script, withQuickStrings(readFileSync(script, "utf8")));
  blankImportNames(work("first.wasm"), script);

  const from = JSON.stringify(resolve("www/js/parts.js"));
  const loaders = [...BASES.keys()].map((part) => `export const __wasm_split_load_${part} = loaderOf("${part}");`);
  writeFileSync(work("__wasm_split.js"), [`import { loaderOf } from ${from};`, ...loaders].join("\n"));
  writeFileSync(work("parts.js"), `export * from ${from};`);
  return script;
}

/**
 * Each import's name ends in a hash, which does not compress. Its stand-in is as long, so the
 * module keeps its layout.
 * @param {string[]} paths
 */
function blankImportNames(...paths) {
  /** @type {Map<string, string>} */
  const standIns = new Map();
  /** @param {string} name */
  function standIn(name) {
    const known = standIns.get(name) ?? standIns.size.toString(36).padStart(name.length, "_");
    standIns.set(name, known);
    return known;
  }
  for (const path of paths) writeFileSync(path, readFileSync(path, "latin1").replace(/__wbg_\w+?_[0-9a-f]{16}/g, standIn), "latin1");
}

/** @type {(from: string, to: string) => string} */
const shrink = (from, to) => run(["wasm-opt", ...BINARYEN, ...SHRINKING, work(from), "-o", work(to)]);

/**
 * @param {string | undefined} part
 * @returns {string[]} it, and then all that it builds on
 */
function withBases(part) {
  return part ? [part, ...withBases(BASES.get(part))] : [];
}

/**
 * The splitter makes a chunk for each set of parts that share code, dozens in all. This joins a
 * part with the chunks that belong in it.
 * @param {string} part
 * @param {string} link the splitter's script, where a comment names the parts that use each chunk
 */
function merge(part, link) {
  const chunks = [...link.matchAll(/\/\* (.*) \*\/\nconst __(chunk_\d+)/g)].filter(([, users]) => {
    const [first, ...others] = users.split(", ").map(withBases);
    return first.find((base) => others.every((bases) => bases.includes(base))) === part;
  });
  const pieces = [`split_${part}`, ...chunks.map((chunk) => chunk[2])].flatMap((piece) => [work(`${piece}.wasm`), piece]);
  run(["wasm-merge", ...BINARYEN, "--enable-multimemory", relay(), "__wasm_split", ...pieces, "-o", work("merged.wasm")]);
  shrink("merged.wasm", `${part}.wasm`);
}

/**
 * Every piece imports the memory, the table and the stack pointer. Merged with this, they do so once.
 * @returns {string} the path of a module that passes them on from the first download
 */
function relay() {
  const piece = run(["wasm-dis", ...BINARYEN, work("split_links.wasm")]);
  const lines = [...piece.matchAll(/\(import "__wasm_split" (".*?") (\((\w+ \S+).*)/g)];
  const imports = lines.map(([, name, item]) => `(import "first" ${name} ${item}`);
  const exports = lines.map(([, name, , item]) => `(export ${name} (${item}))`);
  writeFileSync(work("relay.wat"), `(module ${[...imports, ...exports].join("\n")})`);
  return work("relay.wat");
}
