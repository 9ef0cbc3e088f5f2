import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "test-results",
  fullyParallel: true,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  globalSetup: "./servers.js",
  use: {
    // Workers read this file again once the servers are up.
    baseURL: `${process.env.HOST_ADDRESS}site/`,
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: execSync("command -v chromium").toString().trim(),
      // A name that is not loopback's, for a page that is to pass as published.
      args: ["--host-resolver-rules=MAP published.test 127.0.0.1"],
    },
  },
});
