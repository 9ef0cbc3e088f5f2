// The main paths from end to end, in each way of working the page. Firefox runs these too.

import { mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { cell, confirmed, megabytes, tab } from "./config.js";
import { PHONE, answer, button, expect, expectValue, paste, recorded, recording, row, test, value } from "./page.js";

/** Each way can press a control, and start to edit a value in the selected row. */
const pointer = (press) => ({ press, edit: press });
const mouse = pointer((control) => control.click());
const touch = pointer((control) => control.tap());
const keyboard = {
  async press(control) {
    await tabTo(control);
    if (await control.evaluate((element) => element.matches("button, [role=button]"))) await control.page().keyboard.press("Enter");
  },
  async edit(shown) {
    const page = shown.page();
    await tabTo(page.getByRole("treegrid"));
    await pressUntil(page, "ArrowRight", () => shown.evaluate((element) => element.parentNode.id === "cursor"));
    await page.keyboard.press("Enter");
  },
};

async function pressUntil(page, key, isDone) {
  for (let presses = 0; !(await isDone()); presses++) {
    expect(presses, `presses of ${key}`).toBeLessThan(80);
    await page.keyboard.press(key);
  }
}

async function tabTo(control) {
  await expect(control).toBeVisible();
  const element = await control.elementHandle();
  const isAbove = await element.evaluate((it) => document.activeElement.compareDocumentPosition(it) === Node.DOCUMENT_POSITION_PRECEDING);
  await pressUntil(control.page(), isAbove ? "Shift+Tab" : "Tab", () => element.evaluate((it) => it === document.activeElement));
  await expect(control).toBeInViewport();
}

const WAYS = [
  ["by mouse", mouse, {}],
  ["by keyboard alone", keyboard, {}],
  ["by mouse at 360 px", mouse, { viewport: PHONE.viewport }],
  ["by touch at 360 px", touch, PHONE],
];

for (const [name, way, options] of WAYS) {
  test.describe(name, () => {
    test.use(options);

    /** Presses a control, and sees that nothing sticks out of the page's side. */
    async function press(control) {
      await way.press(control);
      expect(await control.page().evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
    }

    async function bring(page, text, wanted) {
      await press(button(page, "Paste your tree"));
      await expect(page.getByRole("textbox", { name: "Your tree" })).toBeFocused();
      await paste(page, text);
      await press(button(page, "Explain it"));
      await expect(page.getByRole("dialog")).toHaveCount(0);
      await press(page.getByRole("combobox", { name: "Find a name" }));
      await page.keyboard.type(wanted);
      await (way === keyboard ? page.keyboard.press("Enter") : press(page.locator("#match")));
      await expect(row(page, wanted)).toHaveAttribute("aria-selected", "true");
    }

    async function retype(shown, text) {
      await way.edit(shown);
      await shown.page().keyboard.type(text);
      await shown.page().keyboard.press("Enter");
    }

    /** The text of the file that a control saves. Firefox's downloads raise no event, so it is looked for. */
    async function saved(control) {
      const folder = test.info().project.use.launchOptions.downloadsPath;
      mkdirSync(folder, { recursive: true });
      const earlier = readdirSync(folder);
      await press(control);
      const fresh = () => readdirSync(folder).filter((file) => !earlier.includes(file));
      const isWhole = (file) => !/\.(part|crdownload)$/.test(file) && statSync(join(folder, file), { throwIfNoEntry: false })?.size > 0;
      await expect.poll(() => fresh().map(isWhole)).toEqual([true]);
      return readFileSync(join(folder, fresh()[0]), "utf8");
    }

    test("a Slurm user pastes, finds, reads why, plays, edits, undoes, exports and links", async ({ page }) => {
      const [ines, omar] = ["ines", "omar"].map((user) => recorded("ft-campus", user));
      await bring(page, recording("ft-campus"), "omar");
      await expect(answer(page, "why")).toContainText(new RegExp(`Why is omar ${15 - Math.round(omar * 14)}\\w\\w of 14`));

      await press(button(page, "First step"));
      await press(button(page, "Next step"));
      await expect(page.locator(".position")).toContainText("Step 2 of");
      await press(button(page, "Play"));
      await expect(page.locator(".position")).not.toContainText("Step 2 of");
      await press(button(page, "Pause"));
      await press(button(page, "Jump to omar"));
      await expect(page.locator(".rung.current")).toContainText(Number(omar).toFixed(3));
      await press(button(page, "Last step"));

      await press(answer(page, "why").getByRole("button", { name: "omar", exact: true }).first());
      await retype(await value(page, "omar", "RawUsage"), "1300");
      await expectValue(page, "omar", "FairShare", ines);
      await press(button(page, "Undo"));
      await expectValue(page, "omar", "FairShare", omar);
      await press(button(page, "Redo"));

      await press(button(page, "Export"));
      expect(await saved(button(page, "Save PNG"))).toMatch(/^.PNG/);
      expect(await saved(button(page, "Save CSV"))).toMatch(/omar.*1300/);
      await press(button(page.getByRole("dialog"), "Close"));

      await press(button(page, "Copy link"));
      await press(button(page.getByRole("dialog"), "Copy link"));
      await expect(page.locator("[data-note=Copied]")).toBeVisible();
      const link = await page.evaluate(() => navigator.clipboard.readText());
      const other = await page.context().newPage();
      await other.goto(link);
      await expectValue(other, "omar", "FairShare", ines);
    });

    test("an administrator pastes a config, edits it, reloads and takes the file", async ({ page }) => {
      const { text, values } = confirmed("yarn-capacity", "01-yarn-8917-percent");
      await bring(page, text.replace("<value>80</value>", "<value>95</value>"), "lab");
      await retype(cell(page, "lab", "max_capacity"), "80");
      await expect(cell(page, "sim", "effective_max")).toContainText(megabytes(values["root.lab.sim"].effective_max));
      await expect(page.getByText("Draft kept in this tab.")).toBeAttached();
      await page.reload();
      await press(tab(page, "Edited file"));
      expect(await saved(button(page, "Download"))).toBe(text);
    });
  });
}
