// Makes the plain scripts from the ES modules. The build copies this folder to beside those, so that apps have it too.
import { fileURLToPath } from "node:url";
import { PARTS } from "./parts.js";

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
export const wholeScript = (games = []) => modern("script.js", games);

export function playScript() {
  const plain = {
    name: "plain",
    setup: (build) => build.onLoad({ filter: /features\.js$/ }, () => ({ contents: "export const MAY_HIDE = false;" })),
  };
  return modern("play-script.js", [], [plain]);
}

/** As `wholeScript`, for Rhino 1.7.14, which has little more than ES5. */
export async function rhinoScript(games = []) {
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
