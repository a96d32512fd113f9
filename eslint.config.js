const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["target/", "**/site/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022, sourceType: "script" },
    rules: {
      // These scripts share their globals, and `tsc` checks those across files.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      // Publishing strips comments line by line.
      "no-inline-comments": "error",
    },
  },
  {
    files: ["**/*.js"],
    ignores: ["static/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
