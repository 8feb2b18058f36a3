// Paths are from the repository's root, where `npm run lint` runs eslint.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/.venv/", "tests/data/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { languageOptions: { globals: globals.browser } },
  { ignores: ["src/**", "web/page/**"], languageOptions: { globals: globals.node } },
];
