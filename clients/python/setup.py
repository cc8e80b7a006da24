"""Generates the messages from the project's one schema, afresh for each build of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup

HERE = Path(__file__).resolve().parent
SCHEMAS = HERE.parent.parent / "proto"
SCHEMA = "broadside/v1/broadside.proto"


def generate() -> None:
    protoc = shutil.which("protoc")
    if protoc is None:
        sys.exit("protoc 3.21 or later must be on PATH. Debian has it in protobuf-compiler.")
    outputs = [f"--python_out={HERE}", f"--pyi_out={HERE}"]
    subprocess.run([protoc, *outputs, SCHEMA], cwd=SCHEMAS, check=True)


def runtime_requirement() -> str:
    """Generated code refuses an older runtime. From protoc 25 on, it names the version it needs."""
    generated = (HERE / "broadside/v1/broadside_pb2.py").read_text(encoding="utf-8")
    named = re.search(r"^# Protobuf Python Version: (\d+\.\d+\.\d+)", generated, re.MULTILINE)
    return f"protobuf>={named[1] if named else '4.21'}"


# A source distribution has no schema, and brings the messages with it.
if not (HERE / "PKG-INFO").exists():
    generate()
setup(install_requires=[runtime_requirement()])
