// Takes the place of program.js in sharetree.html, which holds the whole program and fetches nothing.

import start, * as program from "compiled-program";

const bytes = Uint8Array.from(atob(PROGRAM_BASE64), (byte) => byte.charCodeAt(0));
const started = start({ module_or_path: bytes }).then(() => program);

export { onTrap, onTrap as onOwnTrap } from "./traps.js";
export const loadProgram = () => started;
/** @type {<T>(attempt: () => T) => Promise<T>} */
export const withParts = async (attempt) => attempt();
export const anticipate = () => {};
export const pageAddress = location.href.split("#")[0];
