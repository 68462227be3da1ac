// Writes the ES modules and their types to dist/, and the plain script to dist/dicewright.js.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import babel from "@babel/core";
import esbuild from "esbuild";

// Checking the types is the job of `npm run typecheck`.
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--noCheck"], { stdio: "inherit" });

const { outputFiles } = await esbuild.build({
  entryPoints: ["src/script.ts"],
  bundle: true,
  format: "esm",
  platform: "neutral",
  target: "es2020",
  write: false,
});

// Hermes has no classes and no block scope, and esbuild cannot lower either.
const lowered = babel.transformSync(outputFiles[0].text, {
  configFile: false,
  sourceType: "script",
  presets: [["@babel/preset-env", { modules: false, exclude: ["transform-typeof-symbol", "transform-regenerator"] }]],
  assumptions: {
    constantSuper: true,
    ignoreToPrimitiveHint: true,
    noClassCalls: true,
    noDocumentAll: true,
    setClassMethods: true,
    setComputedProperties: true,
    setSpreadProperties: true,
    superIsCallableConstructor: true,
  },
});

const script = await esbuild.transform(`(function () { "use strict";\n${lowered.code}\n})();`, {
  minify: true,
  target: "es5",
  banner: "/*! Dicewright. Includes noble-hashes, (c) Paul Miller, MIT License. */",
  legalComments: "none",
});
writeFileSync("dist/dicewright.js", script.code);
