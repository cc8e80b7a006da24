"""Every name that a release had is still there. With `--pin FOLDER`, it writes today's there."""

import json
import re
import sys
import unittest
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

import broadside
from broadside.v1.broadside_pb2 import DESCRIPTOR
from program_fixture import ProgramTest

HERE = Path(__file__).resolve().parent
RELEASES = sorted(file.parent for file in HERE.glob("*/names.json"))


def todays_schema():
    return FileDescriptorProto.FromString(DESCRIPTOR.serialized_pb)


def promises_of(schema):
    """All that generated code or the bytes on the wire depend on."""
    promises = {(schema.name, schema.package)}
    for enum in schema.enum_type:
        promises |= {(enum.name, value.name, value.number) for value in enum.value}
    for message in schema.message_type:
        promises.add((message.name,))
        for field in message.field:
            oneof = field.HasField("oneof_index") and message.oneof_decl[field.oneof_index].name
            kind = field.label, field.type, field.type_name
            promises.add((message.name, field.name, field.number, kind, oneof))
    return promises


def python_names():
    for name in broadside.__all__:
        yield name
        if isinstance(kind := getattr(broadside, name), type):
            yield from (f"{name}.{member}" for member in vars(kind) if member[0] != "_")


def typescript_names():
    index = (HERE.parents[1] / "clients/typescript/src/index.ts").read_text()
    return set(re.findall(r"\w+", re.sub(r'from ".*"', "", index))) - {"export", "type", "as"}


class Names(ProgramTest):
    def flags(self):
        usage = self.run_program("--help").stdout
        for command in re.findall(r"^  (\w+) ", usage, re.MULTILINE):
            usage = self.run_program(command, "--help").stdout
            yield command
            for flag in re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE):
                yield f"{command} {flag}"

    def todays_names(self):
        metrics = self.serve().get("/metrics")[1]
        return {
            "commands": sorted(self.flags()),
            "metrics": sorted(re.findall(r"^# TYPE (.*)", metrics, re.MULTILINE)),
            "python": sorted(python_names()),
            "typescript": sorted(typescript_names()),
        }

    def test_of_commands_flags_metrics_and_client_libraries(self):
        self.assertTrue(RELEASES)
        today = self.todays_names()
        for release in RELEASES:
            for kind, names in json.loads((release / "names.json").read_text()).items():
                self.assertEqual(set(names) - set(today[kind]), set(), f"{kind} of {release.name}")

    def test_of_the_schema(self):
        for release in RELEASES:
            [schema] = FileDescriptorSet.FromString((release / "schema.binpb").read_bytes()).file
            self.assertEqual(promises_of(schema) - promises_of(todays_schema()), set())

    def test_a_field_may_be_added_but_not_changed(self):
        for change, breaks in [
            (lambda fields: fields.add(name="new", number=99), 0),
            (lambda fields: setattr(fields[0], "number", 99), 1),
            (lambda fields: fields[0].ClearField("oneof_index"), 1),
            (lambda fields: fields.pop(), 1),
        ]:
            schema = todays_schema()
            change(schema.message_type[0].field)
            self.assertEqual(len(promises_of(todays_schema()) - promises_of(schema)), breaks)


def pin(folder):
    names = Names()
    names.setUp()
    try:
        (folder / "names.json").write_text(json.dumps(names.todays_names(), indent=1) + "\n")
    finally:
        names.doCleanups()
    schema = FileDescriptorSet(file=[todays_schema()])
    (folder / "schema.binpb").write_bytes(schema.SerializeToString())


if __name__ == "__main__":
    pin(Path(sys.argv[2])) if sys.argv[1:2] == ["--pin"] else unittest.main()
