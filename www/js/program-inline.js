// Takes the place of program.js in sharetree.html, which holds the full build and fetches nothing.

/* global PROGRAM_BASE64 */

// @ts-expect-error scripts/single.js supplies the compiled program.
import * as program from "compiled-program";

// @ts-expect-error It supplies this too.
const bytes = Uint8Array.from(atob(PROGRAM_BASE64), (byte) => byte.charCodeAt(0));
const started = program.default({ module_or_path: bytes }).then(() => program);

export const loadAny = () => started;
export const loadFull = loadAny;
export const pageAddress = location.href.split("#")[0];
