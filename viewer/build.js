// node viewer/build.js FOLDER: bundles the viewer into the four files that the server serves.
import { build } from "esbuild";
import { fileURLToPath } from "node:url";

const source = (name) => fileURLToPath(new URL(name, import.meta.url));

await build({
  entryPoints: {
    viewer: source("src/main.ts"),
    index: source("index.html"),
    icon: source("icon.svg"),
  },
  outdir: process.argv[2],
  loader: { ".html": "copy", ".svg": "copy" },
  conditions: ["broadside-source"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
