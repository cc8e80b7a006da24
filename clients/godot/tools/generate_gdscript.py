"""Writes the add-on's messages and event signals from protoc's description of the schema."""

import argparse
import importlib
import re
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
ADDON = ROOT / "clients/godot/addons/broadside"
HEADER = "# Generated from broadside.proto by scripts/generate-godot. Do not edit."

# Debian has no type stubs for this module.
descriptor_pb2: Any = importlib.import_module("google.protobuf.descriptor_pb2")
Field = descriptor_pb2.FieldDescriptorProto

# For each type of the schema: its `BroadsideMessage.Type`, and its type in GDScript.
SCALARS = {
    Field.TYPE_UINT32: ("UNSIGNED", "int"),
    Field.TYPE_UINT64: ("UNSIGNED", "int"),
    Field.TYPE_SINT32: ("SIGNED", "int"),
    Field.TYPE_SINT64: ("SIGNED", "int"),
    Field.TYPE_FIXED64: ("FIXED64", "int"),
    Field.TYPE_BOOL: ("BOOL", "bool"),
    Field.TYPE_FLOAT: ("FLOAT", "float"),
    Field.TYPE_DOUBLE: ("DOUBLE", "float"),
    Field.TYPE_STRING: ("STRING", "String"),
    Field.TYPE_BYTES: ("BYTES", "PackedByteArray"),
}
# The field numbers of descriptor.proto, by which protoc says where a comment stands.
MESSAGES, ENUMS, MEMBERS = 4, 5, 2


def read_schema() -> Any:
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory) / "schema"
        command = ["protoc", "--proto_path=proto", "--include_source_info", f"-o{file}"]
        subprocess.run([*command, "broadside/v1/broadside.proto"], cwd=ROOT, check=True)
        return descriptor_pb2.FileDescriptorSet.FromString(file.read_bytes()).file[0]


def types_of(field: Any) -> tuple[str, str]:
    name = field.type_name.rpartition(".")[2]
    if field.type == Field.TYPE_ENUM:
        return "UNSIGNED", f"Broadside.{name}"
    if field.type == Field.TYPE_MESSAGE:
        # An inner class may not have the name of a game's own class, such as Turret or Map.
        return ("VECTOR", "Vector3") if name == "Vec3" else ("MESSAGE", f"Pb{name}")
    if field.type not in SCALARS:
        sys.exit(f"The add-on lacks {Field.Type.Name(field.type)}, which `{field.name}` has.")
    return SCALARS[field.type]


class Generator:
    def __init__(self, schema: Any) -> None:
        self.schema = schema
        self.comments = {
            tuple(place.path): " ".join((place.trailing_comments or place.leading_comments).split())
            for place in schema.source_code_info.location
        }

    def comment(self, indent: str, *path: int) -> list[str]:
        lines = textwrap.wrap(self.comments.get(path, ""), 92)
        return [f"{indent}## {line}" for line in lines]

    def messages(self) -> Iterator[str]:
        yield from (HEADER, "class_name Broadside", "## The messages and enums of the protocol.")
        yield from ("", "# Fields keep their names, though Godot has `seed` and `is_connected`.")
        for warning in "shadowed_global_identifier", "shadowed_variable_base_class":
            yield f'@warning_ignore_start("{warning}")'
        for index, enum in enumerate(self.schema.enum_type):
            prefix = re.sub(r"(?<=.)(?=[A-Z])", "_", enum.name).upper() + "_"
            yield from ("", *self.comment("", ENUMS, index), f"enum {enum.name} {{")
            for member, value in enumerate(enum.value):
                yield from self.comment("\t", ENUMS, index, MEMBERS, member)
                yield f"\t{value.name.removeprefix(prefix)} = {value.number},"
            yield "}"
        for index, message in enumerate(self.schema.message_type):
            if message.name != "Vec3":
                yield from ("", "", *self.comment("", MESSAGES, index))
                yield from self.message(index, message)

    def message(self, index: int, message: Any) -> Iterator[str]:
        yield f"class Pb{message.name} extends BroadsideMessage:"
        for oneof in message.oneof_decl:
            yield "\t## The name of the field of this `oneof` that is set, or empty."
            yield f"\tvar {oneof.name}: StringName"
        table = []
        for member, field in enumerate(message.field):
            wire_type, type_name = types_of(field)
            is_list = field.label == Field.LABEL_REPEATED
            oneof = ""
            if field.HasField("oneof_index"):
                oneof = message.oneof_decl[field.oneof_index].name
            yield from self.comment("\t", MESSAGES, index, MEMBERS, member)
            declaration = f"\tvar {field.name}: {f'Array[{type_name}]' if is_list else type_name}"
            if oneof:
                yield f"{declaration}:\n\t\tset(new):\n\t\t\t{field.name} = new"
                yield f'\t\t\t{oneof} = &"{field.name}"'
            else:
                yield declaration
            row = [f'&"{field.name}"', f"Type.{wire_type}", str(is_list).lower(), f'&"{oneof}"']
            row.append(type_name if wire_type == "MESSAGE" else "null")
            table.append(f"\t\t{field.number}: [{', '.join(row)}],")
        yield from ("\tconst _FIELDS := {", *table, "\t}")
        yield "\tfunc field_table() -> Dictionary: return _FIELDS"

    def signals(self) -> Iterator[str]:
        yield from (HEADER, "class_name BroadsideEventSignals", "extends Node")
        yield "## A signal for each kind of event. [BroadsideClient] emits them."
        yield from ("", '@warning_ignore_start("unused_signal")')
        index = [message.name for message in self.schema.message_type].index("Event")
        for member, field in enumerate(self.schema.message_type[index].field):
            if field.HasField("oneof_index"):
                yield from self.comment("", MESSAGES, index, MEMBERS, member)
                yield f"signal {field.name}(event: Broadside.{types_of(field)[1]})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only fail if a file is out of date")
    is_check = parser.parse_args().check
    generator = Generator(read_schema())
    files = {"messages.gd": generator.messages(), "event_signals.gd": generator.signals()}
    for name, lines in files.items():
        file, text = ADDON / name, "\n".join(lines) + "\n"
        if not is_check:
            file.write_text(text, "utf-8")
        elif not file.exists() or file.read_text("utf-8") != text:
            sys.exit(f"{file.relative_to(ROOT)} is out of date. Run: scripts/generate-godot")


if __name__ == "__main__":
    main()
