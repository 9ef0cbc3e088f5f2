// Loads a lesson and shows it, for the whole page and for <share-tree> alike.

import { lessonFile } from "./lesson-files.js";
import style from "./lesson-style.js";
import { loadProgram, pageAddress, withParts } from "./program.js";
import { fetched, textOf } from "./source.js";

/** @typedef {import("./exports.js").Classroom} Classroom */
/**
 * @typedef {object} Host as in src/lessons/classroom.rs
 * @property {(stage: string) => void} moved
 * @property {() => string[]} passed
 * @property {(passed: string[], next: string) => void} keep
 * @property {(fragment: string) => void} visit
 * @property {(stage: string) => string[]} waysTo
 */

export const lessonSheet = new CSSStyleSheet();
lessonSheet.replaceSync(style);

/** Only such a name is fetched from among our own files. */
const OWN_NAME = /^[a-z0-9-]+$/;

/** Links to stages that are now in another lesson, and that lesson. */
const MOVED = new Map([
  ["fair-tree/on-paper", "practice"],
  ["ties/accounts", "departures"],
  ["ties/rounding", "departures"],
  ["water/masters", "masters"],
  ["water/leaves", "masters"],
]);

/**
 * @param {string} name of a lesson, in a link
 * @param {string} stage
 * @returns {string} the lesson that holds the stage
 */
export function homeOf(name, stage) {
  return MOVED.get(`${name}/${stage}`) ?? name;
}

/**
 * @param {HTMLElement} root
 * @param {string[]} resumptions `lesson/stage` for each lesson that has been begun
 * @returns {Promise<Classroom>}
 */
export async function showContents(root, resumptions) {
  const [program, course] = await Promise.all([loadProgram("lessons"), lessonFile("course")]);
  return program.Classroom.contents(root, course, resumptions);
}

/**
 * @param {HTMLElement} root
 * @param {{ name: string, stage: string, text?: Promise<string> }} lesson without a text, one of ours
 * @param {Host} host
 * @returns {Promise<Classroom>}
 */
export async function showLesson(root, { name, stage, text }, host) {
  if (!text && !OWN_NAME.test(name)) throw new Error(`There is no lesson ${name}. Give the name from its link, such as fair-tree, or the address of a file.`);
  const [program, course, lesson] = await Promise.all([loadProgram("lessons"), lessonFile("course"), text ?? lessonFile(name)]);
  return withParts(() => program.Classroom.lesson(root, course, name, lesson, stage, host));
}

/**
 * Shows the lesson that a <share-tree> asks for.
 * @param {HTMLElement} element
 * @param {HTMLElement} root
 * @param {Host["moved"]} moved
 * @returns {Promise<Classroom>}
 */
export function embedLesson(element, root, moved) {
  const [name, stage] = ["lesson", "stage"].map((key) => element.getAttribute(key)?.trim() ?? "");
  const sheets = element.shadowRoot?.adoptedStyleSheets;
  if (sheets && !sheets.includes(lessonSheet)) sheets.push(lessonSheet);
  const text = /[./]/.test(name) ? fetched(name, "lesson") : name ? undefined : textOf(element);
  const visit = (/** @type {string} */ fragment) => void open(pageAddress + fragment, "_blank", "noopener");
  const host = { moved, visit, passed: () => [], keep() {}, waysTo: () => [] };
  return showLesson(root, { name: homeOf(name, stage), stage, text }, host);
}
