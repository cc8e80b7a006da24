import { fileURLToPath } from "node:url";

import { build } from "esbuild";

/**
 * Bundles a module, whose imports are relative to `viewer/src`, into a script that sets `parts`.
 */
export async function bundle(contents) {
  const resolveDir = fileURLToPath(new URL("../../viewer/src", import.meta.url));
  const { outputFiles } = await build({
    stdin: { contents, resolveDir },
    conditions: ["broadside-source"],
    bundle: true,
    globalName: "parts",
    write: false,
  });
  return outputFiles[0].text;
}
