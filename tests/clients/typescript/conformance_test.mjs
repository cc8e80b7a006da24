import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { v1 } from "@broadside/client";
import { create, fromBinary } from "@bufbuild/protobuf";
import { BinaryReader } from "@bufbuild/protobuf/wire";

import { CompactDecoder } from "../../../clients/typescript/dist/compact.js";

function replies(name) {
  const frames = new BinaryReader(
    readFileSync(new URL(`../../conformance/${name}`, import.meta.url)),
  );
  const all = [];
  while (frames.pos < frames.len) all.push(fromBinary(v1.ServerMessageSchema, frames.bytes()).kind);
  return all;
}

for (const name of ["keyframe", "replaced", "fog", "resume"]) {
  test(`the transcript "${name}" decodes to its plain messages`, () => {
    const decoder = new CompactDecoder();
    const decoded = replies(`${name}.compact.bin`).flatMap((reply) => decoder.decode(reply) ?? []);
    assert.ok(decoded.length > 40);
    assert.deepEqual(decoded, replies(`${name}.plain.bin`));
  });
}

test("a malformed message is refused", () => {
  const decoder = new CompactDecoder();
  decoder.decode(replies("keyframe.compact.bin")[0]);
  for (const kind of [
    { case: "compactEvents", value: { count: 2, changes: [3n] } },
    { case: "compactEvents", value: { count: 1, changes: [2n, 999n] } },
    { case: "compactSnapshot", value: { changes: [1n, 1n, 10n ** 12n, 1n, 0n] } },
  ]) {
    assert.throws(() => decoder.decode(create(v1.ServerMessageSchema, { kind }).kind), /compact/);
  }
});
