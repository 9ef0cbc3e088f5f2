// The types of engine.js. Each `text` is a tree's text, a link or a saved file.

/** Every value and finding, as `sharetree show --json` prints them. */
export function evaluate(text: string, settings?: Settings): Report;

/** The sentence of each step of the walk. */
export function steps(text: string, settings?: Settings): string[];

/** The picture of a step, as an SVG file. */
export function svg(text: string, settings?: Settings, options?: View & { width?: number; dark?: boolean }): string;

/** A link to the page at `base`. Without one, only the link's fragment. */
export function link(text: string, settings?: Settings, options?: View & { base?: string; anonymous?: boolean }): string;

/** The table for a spreadsheet. */
export function csv(text: string, settings?: Settings): string;

/** The table for a ticket or a wiki. */
export function markdown(text: string, settings?: Settings): string;

/** What the text leaves out, named as the command line's flags are. Null removes a link's setting. */
export type Settings = Record<string, string | number | null | undefined>;

export interface View {
  /** A name, a path or a path's end. */
  select?: string;
  /** Numbers count from 1. */
  step?: number | "first" | "last";
}

/** What each function throws for input that it cannot use. */
export interface Refusal extends Error {
  code: string;
  line: number | null;
}

/** Infinity is "inf", and integers above 2^53 are strings. Null is unset, unless it is known as "unknown". */
export type Value = number | string | boolean | null | Value[] | { [key: string]: Value };

export type Known = "given" | "computed" | "inferred" | "unknown";

export interface Report {
  scheduler: string;
  algorithm: string;
  /** Whether the scheduler would take the tree. */
  accepted: boolean;
  /** How each fact about the whole tree is known. */
  known: Record<string, Known>;
  settings: Record<string, string>;
  /** How the results compare with those that the text printed. */
  agreement: { independent: number; settled: number; different: number; summary: string } | null;
  nodes: Node[];
  findings: Finding[];
  /** The scheduler's own facts, such as `user_count`. */
  [fact: string]: unknown;
}

export interface Node {
  id: number;
  parent: number | null;
  path: string;
  kind: "account" | "user" | "queue" | "unseen";
  /** The settings as written. */
  configured: Record<string, Value>;
  /** What the algorithm worked out. */
  values: Record<string, Value>;
  known: Record<string, Known>;
  /** Results that the text itself showed. */
  printed: Record<string, Value>;
  /** The bounds of values that the text does not fix. */
  ranges?: Record<string, [Value, Value]>;
  /** The values that differ from those printed. */
  differs?: string[];
  /** The scheduler's own names, such as `account` and `user`. */
  [name: string]: unknown;
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  node: number | null;
  path: string | null;
  line: number | null;
  message: string;
  hint: string | null;
}
