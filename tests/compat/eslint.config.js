import html from "@html-eslint/parser";
import compat from "eslint-plugin-compat";
import mdn from "./mdn-rules.js";

// What some of our browsers lack, and why that does no harm.
const IF_PUSH = "It is used only where `canPush`.";
const MEMBERS = {
  permission: IF_PUSH,
  pushManager: IF_PUSH,
  requestPermission: IF_PUSH,
  serial: "It is sheet.js's own, and not the navigator's.",
  share: "site.js copies the link instead.",
  transferSize: "site.js goes by the kind of navigation instead.",
};
const GLOBALS = {
  Notification: IF_PUSH,
  "navigator.setAppBadge": "It is called only where it exists.",
  "navigator.userActivation": "It is read only for vibration, which Safari lacks too.",
};
const HTML = {
  autocapitalize: "It is for keyboards on a screen.",
  autofocus: "refusals.js moves the focus on phones.",
  fetchpriority: "It only loads a page sooner.",
  "name=theme-color": "It only tints the browser's bar.",
  "name=viewport": "It is for phones.",
  "rel=icon": "iOS uses the apple-touch-icon.",
  "rel=manifest": "It is for browsers that install apps.",
  "rel=modulepreload": "It only loads a page sooner.",
};
// What neither plugin sees.
const SYNTAX = [
  { selector: "StaticBlock", message: "Static blocks need Safari 16.4." },
  { selector: "NewExpression[callee.name=FormData][arguments.length=2]", message: "FormData's submitter needs Safari 16.4." },
];

export default [
  { ignores: ["tests/", "benchmarks/", ".venv/"] },
  {
    files: ["**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat, mdn },
    settings: { lintAllEsApis: true, polyfills: Object.keys(GLOBALS) },
    rules: { "compat/compat": "error", "mdn/members": ["error", MEMBERS], "no-restricted-syntax": ["error", ...SYNTAX] },
  },
  // These libraries test for each new member before they use it.
  { files: ["static/vendor/**/*.js"], rules: { "mdn/members": "off" } },
  {
    files: ["**/*.{html,jinja}"],
    ignores: ["**/email/"],
    languageOptions: { parser: html, parserOptions: { templateEngineSyntax: html.TEMPLATE_ENGINE_SYNTAX.TWIG } },
    plugins: { mdn },
    rules: { "mdn/html": ["error", HTML] },
  },
];
