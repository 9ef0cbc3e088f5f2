import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const program = (name) => execSync(`command -v ${name}`).toString().trim();
// Each worker has a folder of its own.
const downloadsPath = `${process.env.HOST_FOLDER}/downloads-${process.pid}`;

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
  },
  projects: [
    {
      name: "chromium",
      grepInvert: /by mouse at/,
      use: {
        launchOptions: {
          executablePath: program("chromium"),
          downloadsPath,
          // A name that is not loopback's, for a page that is to pass as published.
          args: ["--host-resolver-rules=MAP published.test 127.0.0.1"],
        },
      },
    },
    {
      name: "firefox",
      testMatch: "paths.spec.js",
      grepInvert: /by touch/,
      use: {
        browserName: "firefox",
        // Firefox as it is shipped, driven over WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: program("firefox-esr"),
          downloadsPath,
          firefoxUserPrefs: {
            // With no names to look up and no proxy, it cannot call home.
            "network.dns.disabled": true,
            "network.proxy.type": 0,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": false,
            // Its list of downloads would take the keyboard.
            "browser.download.alwaysOpenPanel": false,
            // Scripts may use the clipboard unasked.
            "dom.events.testing.asyncClipboard": true,
          },
        },
      },
    },
  ],
});
