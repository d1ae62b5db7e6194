// Holds the style sheets to the browsers that package.json lists.

// A browser that lacks one of these has no use for it, as a phone has no cursor.
const HARMLESS = [
  "css3-cursors",
  "css3-cursors-grab",
  "css-touch-action",
  "css-overflow-anchor",
  "css-scrollbar",
];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: HARMLESS },
    ],
  },
};
