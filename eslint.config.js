import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["crates/web/assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["browser-tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
