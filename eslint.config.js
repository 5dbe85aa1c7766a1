import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import compatibility from "@mdn/browser-compat-data" with { type: "json" };
import parser from "@typescript-eslint/parser";
import globals from "globals";

const OLDEST_BROWSERS = ["safari 15", "ios_saf 15.0-15.1", "chrome 100"];

/** Static members that they lack, such as `AbortSignal.timeout`. The plugin looks only at those of instances. */
const NEWER_STATICS = Object.entries(compatibility.api).flatMap(([object, members]) =>
  Object.entries(members).flatMap(([name, member]) => {
    const has = (browser, version) => [member.__compat.support[browser]].flat().some((it) => parseFloat(it.version_added) <= version);
    const isNewer = name.endsWith("_static") && !(has("safari", 15) && has("chrome", 100));
    return isNewer ? [{ object, property: name.replace("_static", ""), message: "Safari 15 or Chrome 100 lacks it." }] : [];
  }),
);

export default [
  { ignores: ["target/", "dist/", "**/*.d.ts"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/web/assets/*.js"],
    languageOptions: { globals: globals.browser, parser, parserOptions: { projectService: true } },
    plugins: { tscompat },
    rules: { "tscompat/tscompat": ["error", { browserslist: OLDEST_BROWSERS }], "no-restricted-properties": ["error", ...NEWER_STATICS] },
  },
  { files: ["crates/site/static/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.serviceworker, ...globals.worker } } },
  { files: ["crates/site/static/install.js"], languageOptions: { sourceType: "module", globals: globals.browser } },
  { files: ["browser-tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
