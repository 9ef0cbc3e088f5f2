#!/usr/bin/env node
// Serves the site, or another folder, on loopback.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const USAGE = "Usage: sharetree-serve [--port N] [FOLDER]\nThe port is 8080 unless given, and 0 takes a free one.";
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {boolean} open whether pages of other origins may read it
 * @returns {import("node:http").RequestListener}
 */
function serving(folder, open) {
  return async (request, response) => {
    try {
      const path = decodeURIComponent(new URL(request.url ?? "/", "http://127.0.0.1").pathname);
      const name = posix.normalize(path.replaceAll("\\", "/")).replace(/\/$/, "/index.html");
      const body = await readFile(join(folder, name));
      response.writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "text/plain; charset=utf-8",
        ...(open && { "access-control-allow-origin": "*" }),
      });
      response.end(body);
    } catch {
      response.writeHead(404).end("Not found\n");
    }
  };
}

/** @param {unknown} error */
function fail(error) {
  console.error(`${error instanceof Error ? error.message : error}\n${USAGE}`);
  process.exitCode = 2;
}

try {
  const { values, positionals } = parseArgs({
    options: { port: { type: "string", default: "8080" }, help: { type: "boolean", short: "h" } },
    allowPositionals: true,
  });
  const [folder] = positionals;
  // The site holds nothing private, and a page that embeds it may be on another port.
  const server = createServer(serving(folder ?? fileURLToPath(new URL("../dist", import.meta.url)), !folder));
  if (values.help) console.log(USAGE);
  else {
    server.on("error", fail).listen(Number(values.port), "127.0.0.1", () => {
      const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
      console.log(`sharetree is at http://127.0.0.1:${port}/`);
    });
  }
} catch (error) {
  fail(error);
}
