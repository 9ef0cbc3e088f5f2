// Serves dist/ on loopback, from a sub-folder, as a static host might.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const SITE = new URL("../../dist/", import.meta.url);
const FOLDER = "/site/";
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
  const name = pathname.slice(FOLDER.length) || "index.html";
  const body = pathname.startsWith(FOLDER)
    ? await readFile(new URL(`./${name}`, SITE)).catch(() => undefined)
    : undefined;
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
  response.end(body);
});
server.listen(Number(process.argv[2]), "127.0.0.1");
