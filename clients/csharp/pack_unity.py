#!/usr/bin/env python3
"""Assembles the Unity package: the sources, the generated messages and the .meta files."""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import uuid
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
IMPORTERS = {
    ".asmdef": "AssemblyDefinitionImporter",
    ".cs": "MonoImporter",
    ".json": "PackageManifestImporter",
    ".md": "TextScriptImporter",
}


def meta(path: Path, package: Path) -> str:
    """The GUID follows from the path, so that scenes keep their references across versions."""
    name = f"com.broadside.client/{path.relative_to(package).as_posix()}"
    lines = ["fileFormatVersion: 2", f"guid: {uuid.uuid5(uuid.NAMESPACE_URL, name).hex}"]
    if path.is_dir():
        lines.append("folderAsset: yes")
    lines += [IMPORTERS.get(path.suffix, "DefaultImporter") + ":", "  externalObjects: {}"]
    if path.suffix == ".cs":
        lines.append("  serializedVersion: 2")
    return "\n".join(lines) + "\n"


def assemble(package: Path) -> None:
    for folder in "Runtime", "Samples~":
        shutil.copytree(HERE / folder, package / folder)
    for file in "package.json", "README.md":
        shutil.copy(HERE / file, package)
    shutil.copy(ROOT / "LICENSE", package / "LICENSE.md")
    protoc = [os.environ.get("PROTOC", "protoc"), f"--csharp_out={package / 'Runtime'}"]
    subprocess.run([*protoc, "broadside/v1/broadside.proto"], cwd=ROOT / "proto", check=True)
    for path in list(package.rglob("*")):
        # Unity does not import a folder whose name ends with a tilde.
        if not path.name.endswith("~"):
            path.with_name(f"{path.name}.meta").write_text(meta(path, package), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="a new folder, or a file that ends with .tgz")
    output = parser.parse_args().output
    with tempfile.TemporaryDirectory() as work:
        package = Path(work) / "package"
        assemble(package)
        if output.suffix == ".tgz":
            output.parent.mkdir(parents=True, exist_ok=True)
            with tarfile.open(output, "w:gz") as archive:
                archive.add(package, "package")
        else:
            shutil.copytree(package, output)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cannot assemble the package: {error}")
