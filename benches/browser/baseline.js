// Runs in the page. The baseline: the same listing drawn as plainly as d3-hierarchy allows.

import { timed } from "./clock.js";

/** @typedef {{ name: string, shares: number, usage: number, children: Row[] }} Row */

/**
 * @param {string} text from `sshare -alP`
 * @returns {Row}
 */
function parse(text) {
  const [header, ...lines] = text.trimEnd().split("\n").map((line) => line.split("|"));
  const [user, shares, usage] = ["User", "RawShares", "RawUsage"].map((name) => header.indexOf(name));
  /** @type {Row[]} */
  const path = [];
  for (const cells of lines) {
    const depth = cells[0].search(/\S/);
    const row = { name: cells[user] || cells[0].trim(), shares: Number(cells[shares]) || 0, usage: Number(cells[usage]), children: [] };
    path[depth - 1]?.children.push(row);
    path[depth] = row;
  }
  return path[0];
}

/**
 * @param {string} text
 * @returns {Promise<Record<string, number>>} milliseconds
 */
export async function measure(text) {
  for (const name of ["d3-hierarchy", "d3-selection"]) await import(`/node_modules/${name}/dist/${name}.js`);
  /** @type {typeof import("d3-hierarchy") & typeof import("d3-selection")} */
  const { hierarchy, tree, select } = Reflect.get(globalThis, "d3");
  const svg = select("body").append("svg").attr("width", 1400).attr("height", 880);

  /** @param {Row} top */
  function draw(top) {
    const layout = /** @type {import("d3-hierarchy").TreeLayout<Row>} */ (tree()).nodeSize([16, 200]);
    const root = layout(hierarchy(top).sort((a, b) => b.data.shares - a.data.shares));
    svg.selectAll("path").data(root.links()).join("path").attr("fill", "none").attr("stroke", "#999")
      .attr("d", ({ source, target }) => `M${source.y},${source.x}L${target.y},${target.x}`);
    const nodes = svg.selectAll("g").data(root.descendants()).join((fresh) => {
      const node = fresh.append("g");
      node.append("circle").attr("r", 3);
      node.append("text").attr("x", 6);
      return node;
    });
    nodes.attr("transform", ({ x, y }) => `translate(${y},${x})`);
    nodes.select("text").text(({ data }) => `${data.name} ${data.shares} ${data.usage}`);
  }

  /** @type {Row[]} */
  const read = [];
  const paste = await timed(() => draw((read[0] = parse(text))));
  const edit = await timed(() => {
    read[0].children[2].shares = 77;
    draw(read[0]);
  });
  const redraw = await timed(() => {
    read[0].children[2].shares = 1;
    svg.selectChildren().remove();
    draw(read[0]);
  });
  return { read: paste.time, edit: redraw.time, "edit, keeping the elements": edit.time };
}
