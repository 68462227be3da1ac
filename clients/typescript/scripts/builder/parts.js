// The sources that the builder adds to a script. The bundled builder has their text in place of this module.
import { readFileSync } from "node:fs";

const NAMES = ["classes", "newer-methods", "rhino/field25519", "rhino/library", "rhino/sha256", "rhino/sha512"];

export const PARTS = Object.fromEntries(
  NAMES.map((name) => [name, readFileSync(new URL(`${name}.js`, import.meta.url), "utf8")]),
);
