// Holds the pages' styles to .browserslistrc.

/** A browser without these loses only polish. */
const OPTIONAL = [
  "properties.text-wrap",
  "properties.accent-color",
  "properties.-webkit-tap-highlight-color",
  "at-rules.media.forced-colors",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL, partialImplementation: true } }],
    // The plugin does not look at these.
    "function-disallowed-list": ["color-mix", "oklch", "oklab", "light-dark"],
    "media-feature-range-notation": "prefix",
    "max-nesting-depth": 0,
  },
};
