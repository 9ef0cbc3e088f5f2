import { AWKWARD_NAMES, AWKWARD_TREE, download } from "./hosts.js";
import { button, expect, open, row, test } from "./page.js";

test("awkward names stay text in the page and in every export", async ({ page }) => {
  await open(page, AWKWARD_TREE);
  for (const name of AWKWARD_NAMES) await expect(row(page, name)).toBeVisible();
  await button(page, "Copy link").click();
  for (const name of AWKWARD_NAMES) await expect(page.locator(".names")).toContainText(name);
  await button(page.getByRole("dialog"), "Close").click();
  await button(page, "Embed").click();
  for (const name of AWKWARD_NAMES) await expect(row(page.locator("share-tree"), name)).toBeAttached();
  await expect(page.locator("img")).toHaveCount(0);
  await button(page.getByRole("dialog"), "Close").click();

  await button(page, "Export").click();
  const saved = async (label) => String((await download(page, label)).buffer);
  const drawn = await page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg.replace(/<style>[^<]*<\/style>/, ""), "image/svg+xml");
    const all = [...parsed.querySelectorAll("*")];
    return { tags: [...new Set(all.map((it) => it.tagName))].sort(), texts: all.map((it) => it.textContent) };
  }, await saved("Save SVG"));
  expect(drawn.tags).toEqual(["g", "path", "rect", "svg", "text", "title", "tspan"]);
  expect(drawn.texts).toEqual(expect.arrayContaining(AWKWARD_NAMES));
  expect(await saved("Save CSV")).toContain(`"'=1+1"`);
  expect(await saved("Save Markdown")).not.toMatch(/[<>$]/);
  expect(JSON.parse(await saved("Save document")).draft.text).toBe(AWKWARD_TREE);
});

test("the picture is saved on its step, and the PNG is the same picture", async ({ page }) => {
  await button(page, "Export").click();
  await page.getByLabel("Step to export").fill("7");
  await expect(page.locator(".position")).toContainText("Step 8 of");
  const sentence = await page.locator(".sentence").textContent();
  await page.getByLabel("Dark", { exact: true }).check();
  const svg = String((await download(page, "Save SVG")).buffer);
  expect(svg).toContain(`<title>${sentence}</title>`);
  const png = (await download(page, "Save PNG")).buffer;
  const seen = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const colours = new Set(new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer));
    return { size: [image.width / 2, image.height / 2], colours: [...colours] };
  }, [...png]);
  expect(svg).toContain(`viewBox="0 0 ${seen.size.join(" ")}"`);
  // The dark theme's paper and its bars of shares, as ABGR.
  expect(seen.colours).toEqual(expect.arrayContaining([0xff241b18, 0xffffaa74]));
});
