import { fileURLToPath } from "node:url";

import { build } from "esbuild";

/** A module's text, with paths from `viewer/src`, as a script that sets the variable `parts`. */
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
