import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "marks/"] },
  // The scripts that are older than this check. Any other is linted.
  {
    ignores: [
      "src/report/templates/{folds,names,replay,table}.js",
      "src/review/assets/{asking,bank,commands,dialog,dom,hand,keys,lines,main,mistakes,queue,saving,sheet,slips,state}.js",
    ],
  },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
];
