// Runs stylelint and ESLint with plug-ins that read MDN's and Can I Use's compatibility data.
// The browsers are in package.json. Arguments name libraries to check beside the site's own files.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { createRequire } from "node:module";
import browserslist from "browserslist";
import { Linter } from "eslint";
import webApis from "eslint-plugin-compat";
import language from "eslint-plugin-ecmascript-compat";
import stylelint from "stylelint";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const STATIC = "../../static";
const browsers = browserslist();

// What an old browser may ignore at no cost to the player, or what has a fallback beside it.
const HARMLESS_CSS = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.color-scheme",
  "properties.overscroll-behavior",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-underline-offset",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.backdrop",
  "selectors.focus-visible",
  "selectors.selection",
];

const STYLE_RULES = {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist: browsers, allow: { features: HARMLESS_CSS, prefix: true, partialImplementation: true } },
    ],
    // One unknown selector voids its whole list.
    "selector-disallowed-list": [[/,.*:focus-visible|:focus-visible.*,/s]],
    // Two that the plug-in does not know.
    "max-nesting-depth": [0, { ignoreAtRules: ["media"] }],
    "declaration-property-value-disallowed-list": { "overflow-wrap": ["anywhere"] },
  },
};

// Used only where the browser has them, or with a stand-in. `show` is a field of htmx's own.
const GUARDED = ["moveBefore", "parseHTMLUnsafe", "show", "showModal", "startViewTransition"];
const GUARDED_APIS = [
  "document.exitFullscreen",
  "document.fullscreenElement",
  "document.fullscreenEnabled",
  "navigator.vibrate",
  "navigator.wakeLock",
];

// The plug-ins see `document.x`, but cannot tell that a variable holds an element.
function newerMembers() {
  const floor = browsers.map((browser) => browser.split(" ")).filter(([name]) => name in data.browsers);
  const isOld = ({ __compat: { support } }) =>
    floor.every(([name, version]) =>
      [support[name]].flat().some((way) => !way.flags && Number(String(way.version_added).replace("≤", "")) <= version),
    );
  const membersOf = (owners) =>
    owners.flatMap((owner) => Object.entries(owner)).filter(([, member]) => member.__compat).map(([name, member]) => [name.replace("_static", ""), member]);
  const old = membersOf([...Object.values(data.api), ...Object.values(data.javascript.builtins)]).filter(([, member]) => isOld(member));
  const allowed = new Set([...GUARDED, ...old.map(([name]) => name)]);
  const owners = Object.keys(data.api).filter((name) => /^(HTML(Form|Input|Dialog)?)?Element$|^Document$|^SubmitEvent$/.test(name));
  const names = membersOf(owners.map((name) => data.api[name])).map(([name]) => name);
  return [...new Set(names)].filter((name) => !allowed.has(name)).map((property) => ({ property, message: "It is too new." }));
}

const SCRIPT_RULES = {
  plugins: { webApis, language },
  settings: { lintAllEsApis: true, polyfills: GUARDED_APIS },
  rules: { "webApis/compat": "error", "language/compat": "error", "no-restricted-properties": ["error", ...newerMembers()] },
};

async function faultsIn(name, code) {
  if (name.endsWith(".css")) {
    const { results } = await stylelint.lint({ code, config: STYLE_RULES });
    return results[0].warnings.map(({ line, text }) => `${name}:${line} ${text}`);
  }
  // floor.js has to run in the browsers that it turns away.
  const languageOptions = name.endsWith("floor.js") ? { ecmaVersion: 5, sourceType: "script" } : {};
  const found = new Linter({ configType: "flat" }).verify(code, { ...SCRIPT_RULES, languageOptions });
  return found.map(({ line, message }) => `${name}:${line} ${message}`);
}

// An upgrade that blinded one of the tools would otherwise pass in silence.
const PLANTED = {
  "planted.css": [
    "a:has(b) { top: 0; }",
    ":is(a, b) { top: 0; }",
    ":where(a) { top: 0; }",
    "a:not(.b, .c) { top: 0; }",
    "a, b:focus-visible { top: 0; }",
    "a { height: 100dvh; }",
    "a { --height: calc(100dvh - 1px); }",
    "a { inset: 0; }",
    "a { margin-inline: 0; }",
    "a { translate: 1px; }",
    "a { aspect-ratio: 1; }",
    "a { overflow-wrap: anywhere; }",
    "a { display: flex; justify-content: end; }",
    "a { color: color-mix(in srgb, red, blue); }",
    "a { & b { top: 0; } }",
    "@media (width < 40rem) { a { top: 0; } }",
    "@container (min-width: 1px) { a { top: 0; } }",
    "@layer a { a { top: 0; } }",
  ],
  "planted.js": [
    "cards().at(-1);",
    "cards.findLast(Boolean);",
    "cards.toSorted();",
    "Object.hasOwn(a, 'b');",
    "structuredClone(a);",
    "crypto.randomUUID();",
    "card.checkVisibility();",
    "requestIdleCallback(a);",
    "/(?<=a)b/.test(c);",
    "class A { static { } }",
    "await a;",
    "form.requestSubmit();",
  ],
};

const faults = [];
for (const [name, samples] of Object.entries(PLANTED)) {
  for (const code of samples) {
    if (!(await faultsIn(name, code)).length) faults.push(`The check has missed: ${code}`);
  }
}

const own = readdirSync(STATIC, { recursive: true }).filter((name) => /\.(css|js)$/.test(name));
const paths = [...own.map((name) => join(STATIC, name)), ...process.argv.slice(2)];
for (const path of paths) {
  faults.push(...(await faultsIn(relative("../..", path), readFileSync(path, "utf8"))));
}

console.log(faults.join("\n") || `${paths.length} files suit ${browsers.join(", ")}`);
process.exitCode = faults.length ? 1 : 0;
