// Starts two servers on free ports of loopback, and tells the workers where they are.
// One is a static host with dist/ in a sub-folder, beside whatever the tests put there.
// The other is the package's own, and so another origin.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs a command that prints its address. */
export async function serve(command, ...options) {
  const server = spawn(command, ["--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(server.stdout, "data");
  return { address: String(line).match(/http\S+/)[0], stop: () => server.kill() };
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "sharetree-"));
  symlinkSync(inProject("dist"), join(folder, "site"));
  const host = await serve(inProject("www/serve.js"), folder);
  const other = await serve(inProject("www/serve.js"));
  Object.assign(process.env, { HOST_FOLDER: folder, HOST_ADDRESS: host.address, OTHER_ADDRESS: other.address });
  return () => {
    host.stop();
    other.stop();
    rmSync(folder, { recursive: true });
  };
}
