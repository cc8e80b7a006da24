"""Every name that a release had is still there. With `--pin FOLDER`, it writes today's there."""

import inspect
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
ROOT = HERE.parents[1]
RELEASES = sorted(file.parent for file in HERE.glob("*/names.json"))

# GDScript has no private classes, and what the addon's classes use of each other must be public.
GODOT_SCRIPTS = "client event_signals match meshes request shell ship timeline torpedo".split()
GODOT_INTERNALS = {
    "match": {"advance", "clock", "enter", "event_received", "receive", "reset", "resume_request"},
    "request": {"abandon", "is_sent", "message"},
}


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


def members_of(kind):
    """Its methods, fields and attributes, with those of its bases in the package."""
    members = set()
    for base in kind.__mro__:
        if base.__module__.startswith("broadside"):
            members.update(vars(base), inspect.get_annotations(base),
                           re.findall(r"\bself\.(\w+)", inspect.getsource(base)))
    return members


def python_names():
    for name in broadside.__all__:
        yield name
        if isinstance(kind := getattr(broadside, name), type):
            yield from (f"{name}.{member}" for member in members_of(kind) if member[0] != "_")
    source = inspect.getsource(broadside.tools)
    yield from (f"tools.{name}" for name in re.findall(r"^def ([a-z]\w*)", source, re.MULTILINE))


def typescript_names():
    index = (ROOT / "clients/typescript/src/index.ts").read_text()
    return set(re.findall(r"\w+", re.sub(r'from ".*"', "", index))) - {"export", "type", "as"}


def c_names():
    """The Python client's tests hold the library's exports to this header."""
    header = (ROOT / "include/broadside/broadside.h").read_text()
    return set(re.findall(r"(broadside_\w+)\(", header))


def csharp_names():
    for file in (ROOT / "clients/csharp/Runtime").rglob("*.cs"):
        # Types are indented once, and their members twice.
        for declaration in re.split(r"(?m)^    (?=\w)", file.read_text()):
            if kind := re.match(r"public [\w ]*?(class|struct|enum) (\w+)", declaration):
                if kind[1] == "enum":
                    members = re.findall(r"\w+", re.search(r"{(.*?)}", declaration, re.DOTALL)[1])
                else:
                    members = re.findall(r"(?m)^ {8}public .*?(\w+|operator \S+)(?:\(|;| [{=]|$)",
                                         declaration)
                yield kind[2]
                yield from (f"{kind[2]}.{member}" for member in members)


def godot_names():
    for script in GODOT_SCRIPTS:
        source = (ROOT / f"clients/godot/addons/broadside/{script}.gd").read_text()
        yield (kind := re.search(r"(?m)^class_name (\w+)", source)[1])
        members = re.findall(r"(?m)^(?:@export |static )?(?:func|var|signal) ([a-z]\w*)", source)
        yield from (f"{kind}.{name}" for name in set(members) - GODOT_INTERNALS.get(script, set()))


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
            "c": sorted(c_names()),
            "csharp": sorted(set(csharp_names())),
            "godot": sorted(godot_names()),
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
