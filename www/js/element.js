// <share-tree>: an explainer in someone else's page. It keeps to its shadow root and stores nothing.

import { part, showError, showProgress, showWaiting } from "./notices.js";
import { anticipate, loadProgram, onOwnTrap, pageAddress } from "./program.js";
import { textOf } from "./source.js";
import style from "./style.js";
import { watchTerms } from "./terms.js";
import { watchTheme } from "./theme.js";

/** @typedef {import("./exports.js").Figure} Figure */
/** @typedef {{ step: number, steps: number, playing: boolean, selection: string | null, edits: number }} Status */

const PANES = ["picture", "steps", "table", "algorithm", "answers", "findings"];
const USUAL_PANES = "picture steps table";
/** A change to one of these opens the tree afresh. */
const SOURCES = ["src", "link", "settings", "editable", "lesson", "stage"];
/** @type {[keyof Status, string][]} */
const EVENTS = [["step", "step"], ["playing", "play"], ["selection", "select"], ["edits", "edit"]];
const NEAR = "600px";

const sheet = new CSSStyleSheet();
sheet.replaceSync(style);

export class ShareTree extends HTMLElement {
  static observedAttributes = [...SOURCES, "panes", "step", "select", "theme"];

  static sheet = sheet;

  /** @type {Set<ShareTree>} They all run on one program, and stop with it. */
  static #connected = new Set();

  static {
    onOwnTrap(() => {
      for (const element of this.#connected) {
        element.#frame.replaceChildren();
        element.#fail(Object.assign(new Error("This figure has stopped. Reload the page to see it again."), { code: "stopped" }));
      }
    });
  }

  #frame = part("div", "sharetree");
  #root = part("div", "");
  #lookAtTheme;
  #near = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && this.#begin(), { rootMargin: NEAR });
  #inView = new IntersectionObserver((seen) => seen.some((it) => it.isIntersecting) && this.#autoplay(), { rootMargin: "-25% 0px" });
  /** @type {Promise<Figure> | undefined} */
  #opening;
  /** @type {Figure | undefined} */
  #figure;
  /** @type {Promise<import("./exports.js").Classroom> | undefined} */
  #lesson;
  /** @type {string | undefined} What `load` was given. */
  #text;
  /** @type {Status | null} */
  #status = null;
  /** @type {AbortController | undefined} */
  #reading;

  constructor() {
    super();
    const probe = part("span", "probe");
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(probe, this.#frame);
    this.#lookAtTheme = watchTheme(probe, (dark) => {
      const theme = this.getAttribute("theme")?.toLowerCase();
      this.#frame.style.colorScheme = theme === "dark" || (dark && theme !== "light") ? "dark" : "light";
    });
    watchTerms(this.#frame);
    // The host's shortcuts must not fire on a key that was meant for the figure.
    this.#frame.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || event.target instanceof HTMLInputElement) event.stopPropagation();
    });
  }

  connectedCallback() {
    ShareTree.#connected.add(this);
    this.#lookAtTheme();
    if (!this.#opening && !this.#lesson) this.#wait();
  }

  disconnectedCallback() {
    ShareTree.#connected.delete(this);
    // An element that is only being moved keeps its state.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  /**
   * @param {string} name
   * @param {string | null} old
   * @param {string | null} value
   */
  attributeChangedCallback(name, old, value) {
    if (old === value) return;
    if (name === "src" || name === "link") this.#text = undefined;
    if (name === "theme") this.#lookAtTheme();
    else if (SOURCES.includes(name) && (this.#opening ?? this.#lesson)) this.#restart();
    else if (this.#figure) this.#obey(this.#figure, name);
  }

  /** Where the figure stands, or null until it is ready. */
  get status() {
    return this.#status;
  }

  /** Loads the figure, near or not. */
  get ready() {
    return this.hasAttribute("lesson") ? this.#startLesson().then(() => null) : this.#command(() => {});
  }

  play() {
    return this.#command((figure) => figure.play(true));
  }

  pause() {
    return this.#command((figure) => figure.play(false));
  }

  next() {
    return this.#command((figure) => figure.seek(String(Math.min(figure.step() + 1, figure.steps()))));
  }

  previous() {
    return this.#command((figure) => figure.seek(String(Math.max(figure.step() - 1, 1))));
  }

  /** @param {number | "first" | "last"} step */
  seek(step) {
    return this.#command((figure) => figure.seek(String(step)));
  }

  /** @param {string} name */
  select(name) {
    return this.#command((figure) => figure.select(name));
  }

  /** @param {string} text a tree's text, a link or a saved file */
  load(text) {
    this.#text = text;
    this.#restart();
    return this.ready;
  }

  /** A link to the whole page, on what the figure shows. */
  async toLink() {
    return pageAddress + (await (await this.#start()).fragment());
  }

  /**
   * @param {(figure: Figure) => void} act
   * @returns {Promise<Status | null>}
   */
  async #command(act) {
    const opening = this.#start();
    const figure = await opening;
    if (opening !== this.#opening) return this.#command(act);
    act(figure);
    this.#report();
    return this.#status;
  }

  #wait() {
    showWaiting(this.#frame, this.#panes());
    this.#near.observe(this);
  }

  #begin() {
    return this.hasAttribute("lesson") ? this.#startLesson() : this.#start();
  }

  #startLesson() {
    if (this.#lesson) return this.#lesson;
    this.#near.disconnect();
    const root = part("div", "");
    const lesson = import("./lessons.js").then(({ embedLesson }) => embedLesson(this, root, (id) => this.#tell("stage", id)));
    const settle = (/** @type {() => void} */ say) => {
      if (lesson !== this.#lesson) return;
      this.#frame.replaceChildren(root);
      say();
    };
    lesson.then(() => settle(() => this.#tell("ready", null)), (error) => settle(() => this.#fail(error)));
    return (this.#lesson = lesson);
  }

  /** @returns {Promise<Figure>} */
  #start() {
    if (this.hasAttribute("lesson")) return Promise.reject(Object.assign(new Error("A lesson takes no commands."), { code: "lesson" }));
    if (this.#opening) return this.#opening;
    this.#near.disconnect();
    const opening = this.#open().then((figure) => {
      if (opening === this.#opening) this.#present(figure);
      else figure.free();
      return figure;
    });
    opening.catch((error) => {
      if (opening !== this.#opening) return;
      const again = part("button", "", "Read it again");
      again.addEventListener("click", () => this.#restart());
      this.#frame.replaceChildren(...(error?.code === "cancelled" ? [again] : []));
      this.#fail(error);
    });
    return (this.#opening = opening);
  }

  #stop() {
    this.#reading?.abort();
    this.#near.disconnect();
    this.#inView.disconnect();
    // Apart from whoever called, who might catch a trap and so hide it.
    const figure = this.#figure;
    queueMicrotask(() => figure?.free());
    this.#lesson?.then((lesson) => lesson.free(), () => {});
    this.#lesson = undefined;
    [this.#figure, this.#opening, this.#status] = [undefined, undefined, null];
  }

  #restart() {
    this.#stop();
    this.#begin();
  }

  /** @returns {Promise<Figure>} */
  async #open() {
    const reading = (this.#reading = new AbortController());
    const [text, program] = await Promise.all([this.#text ?? textOf(this), loadProgram("figures")]);
    const pairs = (this.getAttribute("settings") ?? "").split(";").filter((pair) => pair.trim());
    const settings = pairs.map((pair) => pair.split("=")).flatMap(([key, ...value]) => [key.trim(), value.join("=")]);
    const holder = {
      progress: (/** @type {number} */ done) => showProgress(this.#frame, done, reading),
      isCancelled: () => reading.signal.aborted,
      changed: () => queueMicrotask(() => this.#report()),
      visit: (/** @type {string} */ fragment) => open(pageAddress + fragment, "_blank", "noopener"),
    };
    return program.Figure.open(text, settings, this.#has("editable"), holder);
  }

  /** @param {Figure} figure */
  #present(figure) {
    this.#figure = figure;
    anticipate(this.#frame);
    // Yew never takes its listeners off a root, so each figure has a new one.
    this.#root = part("div", "");
    const whole = part("button", "plain whole", "Open in sharetree");
    whole.addEventListener("click", () => this.toLink().then((link) => open(link, "_blank", "noopener"), (error) => this.#fail(error)));
    this.#frame.replaceChildren(this.#root, whole);
    this.#lookAtTheme();
    const plays = this.#has("autoplay") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (plays && figure.step() === figure.steps()) figure.seek("first");
    for (const name of ["panes", "select", "step"]) this.#obey(figure, name);
    if (plays) this.#inView.observe(this);
    this.#report();
    this.#tell("ready", this.#status);
  }

  #autoplay() {
    this.#inView.disconnect();
    this.#figure?.play(true);
  }

  /**
   * @param {Figure} figure
   * @param {string} attribute
   */
  #obey(figure, attribute) {
    const value = this.getAttribute(attribute);
    try {
      if (attribute === "step" && value) figure.seek(value.toLowerCase());
      if (attribute === "select" && value) figure.select(value.trim());
      if (attribute === "panes") {
        figure.show(this.#root, this.#panes().join(" "));
        const stray = this.#panes().find((pane) => !PANES.includes(pane));
        if (stray) throw Object.assign(new Error(`There is no pane ${stray}. Try ${PANES.join(", ")} or all.`), { code: "no-pane" });
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @returns {string[]} */
  #panes() {
    /** @type {string[]} */
    const named = (this.getAttribute("panes") ?? USUAL_PANES).toLowerCase().match(/[^\s,]+/g) ?? [];
    return named.includes("all") ? PANES : named;
  }

  /** @param {string} attribute */
  #has(attribute) {
    return (this.getAttribute(attribute) ?? "false").toLowerCase() !== "false";
  }

  #report() {
    const [figure, before] = [this.#figure, this.#status];
    if (!figure) return;
    const now = (this.#status = {
      step: figure.step(),
      steps: figure.steps(),
      playing: figure.playing(),
      selection: figure.selection() ?? null,
      edits: figure.edits(),
    });
    for (const [key, event] of EVENTS) {
      if (before && before[key] !== now[key]) this.#tell(event, now);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    // A trap that was caught stops every figure too.
    if (error instanceof WebAssembly.RuntimeError) return reportError(error);
    showError(this.#frame, error);
    this.#tell("error", error);
  }

  /**
   * @param {string} name
   * @param {unknown} detail
   */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(`sharetree-${name}`, { detail, bubbles: true }));
  }
}

if (!customElements.get("share-tree")) customElements.define("share-tree", ShareTree);
