// Writes the ES modules and their types to dist/, and the plain script to dist/dicewright.js.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const SCRIPT = "dist/dicewright.js";
const STAMP = "node_modules/.built";

const fingerprint = createHash("sha256");
const sources = readdirSync("src", { recursive: true }).filter((path) => path.endsWith(".ts"));
for (const path of [
  ...sources.map((path) => `src/${path}`),
  "scripts/build.js",
  "tsconfig.json",
  "package-lock.json",
]) {
  fingerprint.update(path).update(readFileSync(path));
}
const inputs = fingerprint.digest("hex");
if (existsSync(SCRIPT) && existsSync(STAMP) && readFileSync(STAMP, "utf8") === inputs) process.exit();

// Imported late, since loading them takes longer than finding that there is nothing to do.
const [babel, esbuild, { minify }] = await Promise.all([import("@babel/core"), import("esbuild"), import("terser")]);

// Checking the types is the job of `npm run typecheck`.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"], { stdio: "inherit" });

const { outputFiles } = await esbuild.build({
  entryPoints: ["src/script.ts"],
  bundle: true,
  format: "esm",
  platform: "neutral",
  target: "es2022",
  write: false,
});

// Hermes has no classes and no block scope, and esbuild cannot lower either. It has the rest of ES2020's syntax.
const lowered = babel.transformSync(outputFiles[0].text, {
  configFile: false,
  sourceType: "script",
  targets: { chrome: "80" },
  presets: [
    ["@babel/preset-env", { include: ["transform-classes", "transform-class-properties", "transform-block-scoping"] }],
  ],
  assumptions: {
    constantSuper: true,
    noClassCalls: true,
    setClassMethods: true,
    setPublicClassFields: true,
    superIsCallableConstructor: true,
  },
});

const script = await minify(`(function () { "use strict";\n${lowered.code}\n})();`, {
  ecma: 2020,
  compress: { passes: 2 },
  // Documents have no camelCase names, so those that are not the language's own are private.
  mangle: { properties: { regex: /^_?[a-z]+[A-Z]/ } },
  format: {
    ascii_only: true,
    comments: false,
    preamble: "/*! Includes noble-hashes, (c) Paul Miller, MIT License. */",
  },
});
writeFileSync(SCRIPT, `${script.code}\n`);
writeFileSync(STAMP, inputs);
