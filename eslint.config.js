import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "**/test-results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // The browser tests run in Node and hand functions to the page.
  { files: ["www/js/**", "tests/browser/**", "benches/**"], languageOptions: { globals: globals.browser } },
  { files: ["www/js/**"], languageOptions: { globals: { FIRST_DOWNLOAD: false, PARTS: false, PROGRAM_BASE64: false } } },
  { ignores: ["www/js/**"], languageOptions: { globals: globals.node } },
];
