// Builds the page into dicewright_web/static, or into the folder given. The same sources give the same bytes anywhere.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const OURS = join(ROOT, "dicewright_web/static");
const OUT = process.argv[2] ? resolve(process.argv[2]) : OURS;

const read = (path) => readFileSync(resolve(ROOT, path), "utf8");
const sha256 = (data, encoding) => createHash("sha256").update(data).digest(encoding);
const fill = (template, values) => read(template).replace(/\{\{(\w+)\}\}/g, (_, name) => values[name]);

const files = new Map();
const packages = new Set();

function build(entry, options) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outdir: "out",
    assetNames: "[name]",
    bundle: true,
    minify: true,
    lineLimit: 500,
    legalComments: "none",
    target: ["chrome100", "firefox100", "safari15.4"],
    metafile: true,
    write: false,
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles;
}

const bundle = (entry, options) => build(entry, options)[0].text;

/** Adds the page's script, the part that it loads on demand, and what the two share. Each is named as an `asset` is. */
function scripts(entry) {
  const names = { entryNames: "page-[hash]", chunkNames: "[name]-[hash]" };
  const paths = build(entry, { format: "esm", splitting: true, ...names }).map(({ path, text }) => {
    files.set(`assets/${basename(path)}`, text);
    return `assets/${basename(path)}`;
  });
  const named = (name) => paths.find((path) => path.startsWith(`assets/${name}-`));
  return { script: named("page"), shared: named("chunk") };
}

/** Adds a file under a name that changes with its content, so that it can be cached for ever. */
function asset(name, content) {
  const path = `assets/${name.replace(".", `-${sha256(content, "hex").slice(0, 10)}.`)}`;
  files.set(path, content);
  return path;
}

function licences() {
  const notices = [...packages].map((folder) => {
    const { name, version } = JSON.parse(read(`${folder}/package.json`));
    const file = readdirSync(resolve(ROOT, folder)).find((found) => /^licen[cs]e/i.test(found));
    return `${name} ${version}\n\n${read(`${folder}/${file}`).trim()}\n`;
  });
  return `This page includes the following.\n\n${[...new Set(notices)].sort().join(`\n${"=".repeat(78)}\n\n`)}`;
}

// The fonts go inside the style sheets: the checker must be one file, and the page then never flashes another font.
const styles = (entry) => bundle(entry, { loader: { ".woff2": "dataurl" } });

const checker = { script: bundle("src/checker.tsx"), style: styles("src/styles/checker.css") };
files.set(
  "checker.html",
  fill("src/checker.html", {
    ...checker,
    scriptHash: sha256(checker.script, "base64"),
    styleHash: sha256(checker.style, "base64"),
    icon: Buffer.from(read("src/icon.svg")).toString("base64"),
    licences: licences().replace(/--+/g, "-"),
  }),
);

const page = {
  ...scripts("src/main.tsx"),
  style: asset("page.css", styles("src/styles/page.css")),
  icon: asset("icon.svg", read("src/icon.svg")),
};
files.set("index.html", fill("src/index.html", page));
const assets = [...files.keys()].filter((path) => path.startsWith("assets/"));
const define = { FILES: JSON.stringify(assets), BUILD: `"${sha256(files.get("index.html"), "hex")}"` };
files.set("worker.js", bundle("src/worker.js", { define }));
files.set("licences.txt", licences());

if (OUT === OURS) rmSync(OUT, { recursive: true, force: true });
mkdirSync(join(OUT, "assets"), { recursive: true });
for (const [path, content] of files) writeFileSync(join(OUT, path), content);
