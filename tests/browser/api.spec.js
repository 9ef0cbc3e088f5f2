import { execFileSync } from "node:child_process";
import { expect, test } from "@playwright/test";
import * as engine from "../../dist/engine.js";
import { OTHER_ADDRESS, YAML, publish } from "./hosts.js";
import { printed, recording } from "./page.js";

const CAMPUS = recording("ft-campus");

function commandLine(input, ...words) {
  return execFileSync("cargo", ["run", "--quiet", "--locked", "--", ...words], { input, encoding: "utf8" });
}

test("the API gives what the command line does", () => {
  test.slow();
  for (const text of [CAMPUS, YAML, recording("ft-campus", "user-sshare.txt")]) {
    expect(engine.evaluate(text)).toStrictEqual(JSON.parse(commandLine(text, "show", "-", "--json")));
  }
  const flags = ["--algorithm", "classic", "--dampening", "2"];
  const settings = { algorithm: "classic", dampening: 2 };
  expect(engine.csv(CAMPUS, settings)).toBe(commandLine(CAMPUS, "show", "-", "--csv", ...flags));
  expect(engine.markdown(CAMPUS)).toBe(commandLine(CAMPUS, "show", "-", "--markdown"));
  expect(engine.svg(CAMPUS, {}, { select: "omar", step: 7, width: 700, dark: true })).toBe(
    commandLine(CAMPUS, "svg", "-", "omar", "--step", "7", "--width", "700", "--dark"),
  );
  expect(engine.svg(CAMPUS, {}, { step: 3 })).toContain(`<title>${engine.steps(CAMPUS)[2]}</title>`);
});

test("a refusal is an error with its code and line", () => {
  const text = "Account|User|RawShares|RawUsage\nroot|||\n root|bob|many|20\n";
  expect(() => engine.evaluate(text)).toThrow(expect.objectContaining({ code: expect.any(String), line: 3 }));
  expect(() => engine.link(CAMPUS, {}, { base: "/home/me" })).toThrow(expect.objectContaining({ code: "link-base" }));
  expect(() => engine.evaluate(Buffer.from(CAMPUS))).toThrow(TypeError);
});

test("in a browser it gives Slurm's values, from another origin and through a link", async ({ page }) => {
  await page.goto(publish({ "index.html": "<!doctype html>" }).address);
  const shares = await page.evaluate(async ([script, text]) => {
    const { evaluate, link } = await import(script);
    const users = evaluate(link(text, {}, { anonymous: true })).nodes.filter((node) => node.kind === "user");
    return users.map((node) => node.values.fairshare.toFixed(6));
  }, [`${OTHER_ADDRESS}engine.js`, CAMPUS]);
  expect(shares).toEqual(printed(CAMPUS).filter((row) => row.User).map((row) => row.FairShare));
});

test("a long text keeps its letters that are not ASCII, wherever they stand", () => {
  const names = Array.from({ length: 200 }, (_, at) => `user${at}`);
  for (const users of [["zoë", ...names], [...names, "𠮷田"], names.map((name) => `名${name}`)]) {
    const text = ["Account|User|RawShares|RawUsage", "root|||", ...users.map((user) => ` root|${user}|1|1`)].join("\n");
    expect(engine.evaluate(text).nodes.slice(1).map((node) => node.user)).toEqual(users);
  }
});
