// Remembers which stages the reader has passed. Only the whole page does: an embed stores nothing.

const KEY = "sharetree-lessons";

/** @returns {Map<string, { passed: string[], next: string }>} */
function kept() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

/**
 * @param {string} lesson
 * @returns {string[]} ids of stages
 */
export function passedIn(lesson) {
  return kept().get(lesson)?.passed ?? [];
}

/** @returns {string[]} `lesson/stage`, where to go on with each lesson that has been begun */
export function resumptions() {
  return Array.from(kept(), ([lesson, { next }]) => `${lesson}/${next}`);
}

/**
 * @param {string} lesson
 * @param {string[]} passed
 * @param {string} next the first stage that is not among them
 */
export function keep(lesson, passed, next) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...kept().set(lesson, { passed, next })]));
  } catch {
    // Storage is full or forbidden. The lesson still plays, and the address keeps the place.
  }
}
