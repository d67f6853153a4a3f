// What some of our browsers lack, and why that does no harm.
const ALLOWED = {
  "at-rules.media.scripting": "Only `none` is used, so a browser that ignores it is taken to run scripts.",
  "at-rules.page": "A printed sheet gets the browser's own margins.",
  "selectors.-moz-range-thumb": "Each engine reads its own.",
  "selectors.-webkit-slider-thumb": "Each engine reads its own.",
  "properties.text-size-adjust": "It is for phones.",
  "properties.text-wrap": "Lines break as usual.",
};

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: Object.keys(ALLOWED), partialImplementation: true } }],
    // The plugin overlooks these two, which need Safari 17.5 and 16.5.
    "function-disallowed-list": ["light-dark"],
    "max-nesting-depth": [0, { ignoreAtRules: ["media", "supports", "container"] }],
    "media-feature-name-value-allowed-list": { scripting: ["none"] },
  },
};
