// Works the page at random, from inside it, and remembers what each undo and redo must bring back.

/** Runs in the page, so it uses nothing else from this file. It leaves `wander` on the window. */
export function installWanderer({ seed, texts }) {
  const VALUES = ["0", "1", "2", "7", "25", "50", "100", "0.5", "123456789", "3w", "40%", "parent", "idle", "memory=8Gi, vcore=2", "4096 mb, 4 vcores", "[memory=2048,vcores=2]"];
  const BAD_VALUES = ["", "-1", "NaN", "inf", "1e999", "9".repeat(30), "lots", "<b>", "a.b", "é 名", "root"];
  /** Few enough for the table to show them all at once. */
  const MOST_ROWS = 30;
  const LOADS_TO_UNDO = 19;

  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const typed = () => pick(random() < 0.7 ? VALUES : BAD_VALUES);
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const labelled = (selector, label) => all(selector).filter((each) => label.test(each.textContent));

  async function until(isDone) {
    while (!one("#rescue[open]") && !isDone()) await new Promise((go) => setTimeout(go));
    if (one("#rescue[open]")) throw new Error(one("#rescue .quiet").textContent);
  }

  const bubbling = { bubbles: true, cancelable: true };

  /** Any key makes the page finish drawing, in microtasks. Waiting on those alone saves painting each move. */
  async function drawn() {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", ...bubbling }));
    for (let turn = 0; turn < 20; turn++) await null;
  }

  async function fire(element, event) {
    element?.dispatchEvent(event);
    await drawn();
    await until(() => !one(".reading"));
    await drawn();
  }
  const click = (element) => fire(element, new MouseEvent("click", bubbling));
  const press = (key, element = document.body) => fire(element, new KeyboardEvent("keydown", { key, ...bubbling }));

  async function answer(text) {
    const input = one("input.prompted");
    if (!input) return;
    input.value = text;
    await press("Enter", input);
  }

  async function change(control) {
    if (!control) return;
    control.value = control.options ? pick(control.options).value : typed();
    await fire(control, new Event("change", bubbling));
  }

  function paste(text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return fire(document.body, new ClipboardEvent("paste", { clipboardData, ...bubbling }));
  }

  function spoilt(text) {
    const [at, length] = [below(text.length), below(200)];
    const end = pick(["", text.slice(at + length), pick(BAD_VALUES) + text.slice(at + 1)]);
    return text.slice(0, at) + end;
  }

  const showTab = (label) => click(labelled(".tabs [aria-pressed=false]", label)[0]);
  const select = () => click(pick(all(".rows .label")));
  const editCount = () => parseInt(one(".edits")?.textContent ?? "0");
  const usable = (label) => !one(`[aria-label=${label}]`).hasAttribute("aria-disabled");

  /** Puts away what is open, and reads every value off the finished table. */
  async function look() {
    if (one("dialog[open]")) one("dialog[open]").close();
    await until(() => !one("#page dialog"));
    if (one(".prompted, .notice")) await press("Escape");
    if (one(".tabs") && !one(".grid")) await showTab(/Values/);
    if (!one("[aria-label='Last step'][aria-disabled]")) await press("End");
    await until(() => all("[role=row][aria-rowindex]").length === Number(one(".grid").ariaRowCount));
    await drawn();
    return [editCount(), ...all(".rows > *").map((row) => [...row.children].map((cell) => cell.textContent).join("|"))].join("\n");
  }

  /** What the page showed at each place in its history, and how many loads came before. */
  const past = [];
  let at = 0;
  const done = {};
  const count = (what) => (done[what] = (done[what] ?? 0) + 1);

  function check(holds, complaint) {
    if (!holds) throw new Error(complaint);
  }

  async function expectUnchanged() {
    const shown = await look();
    check(shown === past[at].shown, `It shows\n${shown}\nin place of\n${past[at].shown}`);
  }

  async function remember(loads) {
    past.splice(++at, Infinity, { shown: await look(), loads: past[at - 1].loads + loads });
    const oldest = past.findIndex((place) => place.loads >= past[at].loads - LOADS_TO_UNDO);
    past.splice(0, oldest);
    at -= oldest;
  }

  const editing = (act) => async () => {
    const before = editCount();
    await act();
    const taken = editCount() > before;
    count(taken ? "edits" : "edits refused");
    await (taken ? remember(0) : expectUnchanged());
  };

  const loading = (act) => async () => {
    await act();
    const taken = !one("dialog[open], .notice");
    count(taken ? `loads of ${one(".scheduler[aria-current]").textContent}` : "loads refused");
    await (taken ? remember(1) : expectUnchanged());
  };

  const retracing = (label, by) => async () => {
    for (let left = 1 + below(below(12)); left > 0; left--) {
      check(usable(label) === (at + by in past), `${label} is wrongly ${usable(label) ? "on" : "off"}`);
      if (!usable(label)) return;
      await click(one(`[aria-label=${label}]`));
      at += by;
      count(label);
      await expectUnchanged();
    }
  };

  async function step() {
    for (const key of ["Home", ...Array.from({ length: below(6) }, () => pick([..."..,sj"]))]) {
      await press(key);
      count("steps");
    }
  }

  const MOVES = [
    [8, editing(async () => {
      if (random() < 0.2) await step();
      await click(pick(all(".value.editable")));
      await answer(typed());
    })],
    [4, editing(async () => {
      await select();
      const tools = all(".rows > *").length < MOST_ROWS ? /Add|Rename|Move|Delete/ : /Delete/;
      await click(pick(labelled(".tools button", tools)));
      await (one(".picking") ? select() : answer(random() < 0.7 ? `n${below(20)}` : typed()));
    })],
    [2, editing(async () => {
      await select();
      await showTab(/Settings/);
      await change(pick(all(".node-settings :is(input, select)")));
    })],
    [2, async () => {
      await step();
      await expectUnchanged();
    }],
    [2, async () => {
      await click(pick(all(".rows .value:not(.editable)")));
      await click(pick(all(".topic h2 button")));
      await showTab(/file/);
      await expectUnchanged();
    }],
    [3, async () => {
      await retracing("Undo", -1)();
      if (random() < 0.5) await retracing("Redo", 1)();
    }],
    [1, loading(() => paste(pick(texts)))],
    [1, loading(() => paste(spoilt(pick(texts)).trim() || "nothing"))],
  ].flatMap(([weight, move]) => Array(weight).fill(move));

  window.wander = {
    /** Goes on until it has done that many things in all, and tells how many of each kind. */
    async upTo(total) {
      if (past.length === 0) past.push({ shown: await look(), loads: 0 });
      while (Object.values(done).reduce((sum, each) => sum + each, 0) < total) await pick(MOVES)();
      await until(() => !one(".draft").textContent.startsWith("Saving"));
      return done;
    },
    paste: (text) => loading(() => paste(text))(),
    past: () => past.slice(0, at + 1),
    /** Undoes all of an earlier wanderer's past. */
    async retrace(earlier) {
      at = past.push(...earlier) - 1;
      await expectUnchanged();
      while (at > 0) await retracing("Undo", -1)();
    },
  };
}
