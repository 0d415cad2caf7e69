// Checks that the pages' scripts run in the browsers of .browserslistrc. Methods newer than ES2022
// are left to tsc, which knows the types.

import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

export default [
  // The "polyfills" are not polyfilled: the scripts use them only where they exist.
  { ...compat.configs["flat/recommended"], settings: { lintAllEsApis: true, polyfills: ["Notification", "navigator.wakeLock"] } },
  es.configs["flat/restrict-to-es2022"],
  {
    rules: {
      // These are in ES2022 or before, but came late to one of the browsers.
      "es-x/no-class-static-block": "error",
      "es-x/no-error-cause": "error",
      "es-x/no-object-hasown": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "es-x/no-top-level-await": "error",
    },
  },
  {
    files: ["assets/guard.js"],
    languageOptions: { ecmaVersion: 2015, sourceType: "script" },
    rules: { "es-x/no-arrow-functions": "error" },
  },
];
