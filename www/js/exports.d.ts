// What the scripts use of the compiled program. The Rust source describes each part.

export interface Program {
  startPage(root: Element, helper: object): void;
  Figure: { open(text: string, settings: string[], editable: boolean, holder: object): Promise<Figure> };
  Classroom: {
    lesson(root: Element, course: string, name: string, text: string, stage: string, host: object): Classroom;
    contents(root: Element, course: string, resumptions: string[]): Classroom;
  };
}

export interface Classroom {
  free(): void;
}

/** The program that is not cut into parts, which also has the JS API. */
export interface WholeProgram extends Program {
  default(options?: { module_or_path: BufferSource }): Promise<unknown>;
  Opened: new (text: string, settings: string[]) => Opened;
}

export interface Figure {
  show(root: Element, panes: string): void;
  play(playing: boolean): void;
  seek(step: string): void;
  select(name: string): void;
  step(): number;
  steps(): number;
  playing(): boolean;
  selection(): string | undefined;
  edits(): number;
  fragment(): Promise<string>;
  free(): void;
}

export interface Opened {
  select(name: string): void;
  seek(step: string): void;
  report(): import("./api.js").Report;
  sentences(): string[];
  svg(width: number | undefined, dark: boolean): string;
  csv(): string;
  markdown(): string;
  link(base: string | undefined, anonymous: boolean): string;
  free(): void;
}
