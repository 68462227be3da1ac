#!/usr/bin/env node
// Written by `make npm-package`. Do not edit.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve, join } from 'node:path';
import { parseArgs } from 'node:util';
import { runInNewContext } from 'node:vm';
import { fileURLToPath } from 'node:url';

const PARTS = {
  "classes": "// What Babel's lowered classes call. Its own versions also serve engines from before ES2015, at several times the size.\n\nfunction _babel_inherits(child, parent) {\n  Object.setPrototypeOf(child.prototype, parent?.prototype ?? null);\n  if (parent) Object.setPrototypeOf(child, parent);\n}\n\nfunction _babel_createClass(made, accessors, statics) {\n  for (const it of accessors ?? []) Object.defineProperty(made.prototype, it.key, { configurable: true, ...it });\n  for (const it of statics ?? []) Object.defineProperty(made, it.key, { configurable: true, ...it });\n  return made;\n}\n\nfunction _babel_wrapNativeSuper(native) {\n  function Wrapper(...given) {\n    return Object.setPrototypeOf(new native(...given), Object.getPrototypeOf(this));\n  }\n  _babel_inherits(Wrapper, native);\n  return Wrapper;\n}\n",
  "newer-methods": "// Methods from after ES2020 that a game is likely to call. Rhino and older phones lack them, and the engine needs none.\n\nfunction supply(owner, methods) {\n  for (const [name, value] of Object.entries(methods)) {\n    if (!owner[name]) Object.defineProperty(owner, name, { value, writable: true, configurable: true });\n  }\n}\n\nconst placeIn = (items, index) => (index < 0 ? items.length + index : index);\n\nfunction at(index) {\n  return this[placeIn(this, index)];\n}\n\nsupply(Array.prototype, {\n  at,\n  findLast(test) {\n    return this[this.findLastIndex(test)];\n  },\n  findLastIndex(test) {\n    let index = this.length - 1;\n    while (index >= 0 && !test(this[index], index, this)) index--;\n    return index;\n  },\n  toReversed() {\n    return this.slice().reverse();\n  },\n  toSorted(compare) {\n    return compare ? this.slice().sort(compare) : this.slice().sort();\n  },\n  toSpliced(...change) {\n    const copy = this.slice();\n    copy.splice(...change);\n    return copy;\n  },\n  with(index, value) {\n    if (!(placeIn(this, index) in this)) throw new RangeError(`there is no index ${index}`);\n    return this.toSpliced(index, 1, value);\n  },\n});\n\nsupply(String.prototype, {\n  at,\n  replaceAll(sought, replacement) {\n    const pattern = sought instanceof RegExp ? sought : new RegExp(sought.replace(/\\W/g, \"\\\\$&\"), \"g\");\n    return this.replace(pattern, replacement);\n  },\n});\n\nsupply(Object, { hasOwn: (object, name) => Object.getOwnPropertyNames(object).includes(`${name}`) });\n",
  "rhino/field25519": "// Stands in for src/proof/field25519.ts. Rhino's interpreter is slow at arithmetic, and its BigInt is Java's own.\n// No `<<`, `>>` or `**` here: on a BigInt they call `BigInteger.intValueExact`, which Android has only from version 12.\n\nconst PRIME = BigInt(`0x7${\"f\".repeat(61)}ed`);\nconst [ZERO, TWO] = [BigInt(0), BigInt(2)];\n\nexport const fromBytes = (bytes) =>\n  BigInt(`0x${Array.from(bytes).reduce((hex, byte) => (256 + byte).toString(16).slice(1) + hex, \"\")}`);\nexport const add = (a, b) => a + b;\nexport const subtract = (a, b) => a - b;\nexport const multiply = (a, b) => (a * b) % PRIME;\nexport const isZero = (a) => a % PRIME === ZERO;\nexport const isOdd = (a) => (((a % PRIME) + PRIME) % PRIME) % TWO !== ZERO;\n",
  "rhino/library": "// The parts of ES2020's library that Rhino 1.7.14 lacks, or gets wrong. It goes before the engine.\n\nfunction polyfill(owner, name, value) {\n  if (!owner[name]) Object.defineProperty(owner, name, { value });\n}\n\npolyfill(Array.prototype, \"flatMap\", function (each) {\n  return Array.prototype.concat.apply([], this.map(each));\n});\npolyfill(Array.prototype, \"flat\", function (depth = 1) {\n  return depth < 1 ? this.slice() : this.flatMap((item) => (Array.isArray(item) ? item.flat(depth - 1) : [item]));\n});\npolyfill(Set.prototype, \"keys\", Set.prototype.values);\n\n// Rhino's own cannot be subclassed: `instanceof` fails on the result.\n// biome-ignore lint/suspicious/noShadowRestrictedNames: that is the point\nfunction Error(message) {\n  this.message = message;\n}\nError.prototype = Object.create(globalThis.Error.prototype);\n\n// Rhino's own passes over a member that is `undefined`, which is how the engine takes one out of a copy.\nObject.assign = (target, ...sources) => {\n  for (const source of sources) for (const name of Object.keys(source ?? {})) target[name] = source[name];\n  return target;\n};\n\n// Rhino's own stores a name such as \"9\" where no read finds it.\nObject.fromEntries = (entries) => {\n  const made = {};\n  for (const [name, value] of entries) made[name] = value;\n  return made;\n};\n",
  "rhino/sha256": "// Stands in for the hash libraries. Rhino's interpreter is slow at arithmetic, so the host gives `digest` and `mac`.\n\nexport const hash = (bytes) => new Uint8Array(digest(\"SHA-256\", bytes));\nexport const SHA256 = \"HmacSHA256\";\n\nexport class HMAC {\n  constructor(algorithm, key) {\n    const update = (message) => ({ digest: () => new Uint8Array(mac(algorithm, key, message)) });\n    this.reset = () => ({ update });\n  }\n}\n",
  "rhino/sha512": "// As sha256.js, for the signatures' hash.\n\nexport const hash = (bytes) => new Uint8Array(digest(\"SHA-512\", bytes));\n"
};

// Makes the plain scripts from the ES modules. The build copies this folder to beside those, so that apps have it too.

const TOOLS = "npm install --save-dev esbuild terser @babel/core@7 @babel/preset-env@7";

/** An app installs these only if it builds scripts. */
const tool = (name) =>
  import(name).catch((error) => {
    throw error.code === "ERR_MODULE_NOT_FOUND" ? new Error(`a build tool is missing. Run: ${TOOLS}`) : error;
  });

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const part = (path) => () => ({ path, namespace: "part" });

const PLAIN_CLASSES = {
  constantSuper: true,
  noClassCalls: true,
  setClassMethods: true,
  setPublicClassFields: true,
  superIsCallableConstructor: true,
};
const NOTICE = "/*! Includes StableLib, (c) Dmitry Chestnykh, under the MIT License. */";

/** The text of dicewright.js, with the games that these files register. */
const wholeScript = (games = []) => modern("script.js", games);

/** As `wholeScript`, for Rhino 1.7.14, which has little more than ES5. */
async function rhinoScript(games = []) {
  const standIns = {
    name: "rhino",
    setup(build) {
      build.onResolve({ filter: /^@stablelib\/(sha256|hmac)$/ }, part("rhino/sha256"));
      build.onResolve({ filter: /^@stablelib\/sha512$/ }, part("rhino/sha512"));
      build.onResolve({ filter: /^\.\/field25519\.js$/ }, part("rhino/field25519"));
    },
  };
  const source = PARTS["rhino/library"] + (await bundle("script.js", games, [standIns]));
  const assumptions = {
    setComputedProperties: true,
    setSpreadProperties: true,
    noDocumentAll: true,
    ignoreFunctionLength: true, // or each default would read `arguments`, which is slow
  };
  return minified(await lower(source, { exclude: ["transform-typeof-symbol"] }, assumptions), { compress: false });
}

async function modern(entry, games, plugins = []) {
  // Hermes has no classes, block scope or async arrows, which esbuild cannot all lower. It has the rest of ES2020.
  const include = ["classes", "class-properties", "block-scoping", "async-to-generator"].map((it) => `transform-${it}`);
  const source = PARTS.classes + (await bundle(entry, games, plugins));
  const lowered = await lower(source, { include, targets: { chrome: "80" } }, {}, [shortHelpers]);
  // Babel names each getter in a string, which would keep its old name.
  const reserved = Array.from(lowered.matchAll(/"(\w+)"/g), (found) => found[1]);
  const settings = {
    ecma: 2020,
    // Joining statements can put a `yield` in the head of a `for ... of`, which QuickJS fails to compile.
    compress: { passes: 2, sequences: false },
    // Our documents have no camelCase names, so those that are not the language's own are private. An app's may have.
    mangle: { properties: !games.length && { regex: /^_?[a-z]+[A-Z]/, reserved } },
  };
  return minified(lowered, settings, NOTICE);
}

/** Has Babel call the functions of classes.js in place of its own. */
const shortHelpers = ({ types }) => ({
  pre(file) {
    file.set(
      "helperGenerator",
      (name) => PARTS.classes.includes(`_babel_${name}(`) && types.identifier(`_babel_${name}`),
    );
  },
});

const entries = {
  name: "entries",
  setup(build) {
    build.onResolve({ filter: /^part:newer-methods$/ }, part("newer-methods"));
    build.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({ contents: PARTS[path] }));
    // An app's `"sideEffects": false` would drop a game, which is imported only so that it registers.
    build.onResolve({ filter: /./ }, ({ importer, path }) => (importer === "<stdin>" ? { path } : null));
  },
};

async function bundle(entry, games, plugins = []) {
  const files = [near(`../${entry}`), ...(games.length ? ["part:newer-methods", ...games] : [])];
  const contents = files.map((path) => `import ${JSON.stringify(path)};`).join("");
  const esbuild = await tool("esbuild");
  const { outputFiles } = await esbuild.build({
    stdin: { contents, resolveDir: near(".") },
    // The games must get this very engine, wherever they lie.
    alias: { dicewright: near("../index.js") },
    bundle: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    target: "es2022",
    supported: { "top-level-await": false },
    logLevel: "silent",
    write: false,
    logOverride: { "ignored-bare-import": "error" },
    plugins: [entries, ...plugins],
  });
  return outputFiles[0].text;
}

async function lower(source, preset, assumptions, plugins = []) {
  const { transformSync } = await tool("@babel/core");
  const { default: presetEnv } = await tool("@babel/preset-env");
  const settings = { configFile: false, browserslistConfigFile: false, sourceType: "script", compact: false };
  const presets = [[presetEnv, preset]];
  return transformSync(source, { ...settings, presets, plugins, assumptions: { ...PLAIN_CLASSES, ...assumptions } })
    .code;
}

async function minified(source, settings, preamble) {
  const { minify } = await tool("terser");
  const format = { ascii_only: true, comments: false, preamble };
  return `${(await minify(`(function () { "use strict";\n${source}\n})();`, { ...settings, format })).code}\n`;
}

// The command that builds the plain scripts with an app's own games in them.

const USAGE = `Usage: dicewright-script GAME.ts... --out FOLDER

Writes dicewright.js and dicewright-rhino.js, with the built-in games and those that the files register.`;

async function main() {
  const options = { out: { type: "string" }, help: { type: "boolean", short: "h" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (!values.out || !positionals.length) throw new Error(`name at least one game's file, and a folder\n${USAGE}`);

  const files = positionals.map((path) => resolve(path));
  const whole = await wholeScript(files);
  const added = gamesAddedTo(whole);
  if (!added.length) throw new Error("these files add no game: each must call register() as it loads");
  const scripts = { "dicewright.js": whole, "dicewright-rhino.js": await rhinoScript(files) };

  mkdirSync(values.out, { recursive: true });
  for (const [name, text] of Object.entries(scripts)) {
    writeFileSync(join(values.out, name), text);
    console.log(`Wrote ${join(values.out, name)}, with ${added.join(", ")}.`);
  }
}

/** Loads the script with no more than a phone's engine has, so that a faulty game fails here and not there. */
function gamesAddedTo(script) {
  try {
    return runInNewContext(`delete globalThis.BigInt; ${script}; Dicewright.added()`);
  } catch (error) {
    throw new Error(`the script does not load in a bare JavaScript engine: ${error.message}`);
  }
}

await main().catch((error) => {
  console.error(`dicewright-script: ${error.message}`);
  process.exitCode = 1;
});
