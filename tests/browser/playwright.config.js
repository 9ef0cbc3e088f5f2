import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// Each run takes its own port, so two checkouts can be tested at once. Workers inherit it.
const port = (process.env.SHARETREE_TEST_PORT ??= String(20000 + (process.pid % 10000)));
const baseURL = `http://127.0.0.1:${port}/site/`;

export default defineConfig({
  outputDir: "test-results",
  fullyParallel: true,
  forbidOnly: true,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: execSync("command -v chromium").toString().trim() },
  },
  webServer: { command: `node serve.js ${port}`, url: baseURL },
});
