"""Runs one test of the C# client: `run.py WORK Builds`, and then `run.py WORK NAME`.

It builds a copy of the sources in WORK, so that no output lands in the source tree.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[3]
WORK = Path(sys.argv[1]).resolve()
CLIENT, TESTS = Path("clients/csharp"), Path("tests/clients/csharp")
DOTNET = shutil.which(os.environ.get("BROADSIDE_DOTNET") or "dotnet")
PROTOBUF_DLL = os.environ.get("BROADSIDE_PROTOBUF_DLL")
PROJECT = ElementTree.parse(ROOT / CLIENT / "Broadside.Client.csproj")
BUILT = WORK / "built"
BUILD = ["-c", "Release", "--disable-build-servers", "-m:1", "-v", "quiet", "-warnaserror"]
ENVIRONMENT = os.environ | {
    "DOTNET_CLI_HOME": str(WORK), "NUGET_PACKAGES": str(WORK / "packages"),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "MSBUILDDISABLENODEREUSE": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1", "DOTNET_EnableDiagnostics": "0",
    "BROADSIDE_SOURCE": str(ROOT), "ClientVersion": PROJECT.findtext(".//Version"),
    "BROADSIDE_README_DLL": str(WORK / TESTS / "Readme/bin/Release/net8.0/Readme.dll"),
}


def lacks(what):
    print(f"{what}; scripts/tools/dotnet installs it")
    sys.exit(1 if os.environ.get("BROADSIDE_REQUIRE_TOOLS") == "1" else 77)


def attempt(*arguments):
    return subprocess.run(
        [DOTNET, *arguments], cwd=WORK, env=ENVIRONMENT, text=True, capture_output=True
    )


def dotnet(*arguments):
    if subprocess.run([DOTNET, *arguments], cwd=WORK, env=ENVIRONMENT).returncode:
        sys.exit(f"dotnet {arguments[0]} failed")


def check(condition, fault):
    if not condition:
        sys.exit(fault)


def write_feed():
    """A local feed holds the packed client, and Google.Protobuf if its DLL was given."""
    (WORK / "feed").mkdir()
    clear = "<clear/>" if PROTOBUF_DLL else ""
    (WORK / "nuget.config").write_text(
        f'<configuration><packageSources>{clear}<add key="local" value="feed"/>'
        "</packageSources></configuration>"
    )
    if PROTOBUF_DLL:
        version = PROJECT.findtext(".//ProtobufVersion")
        with zipfile.ZipFile(WORK / f"feed/Google.Protobuf.{version}.nupkg", "w") as package:
            package.write(PROTOBUF_DLL, "lib/netstandard2.1/Google.Protobuf.dll")
            package.writestr("Google.Protobuf.nuspec", f"""<package><metadata>
                <id>Google.Protobuf</id><version>{version}</version><authors>Google</authors>
                <description>Built for tests</description></metadata></package>""")


def builds():
    """The other projects use the packed client, as a user's would."""
    for old in "clients", "tests", "feed", "packages":
        shutil.rmtree(WORK / old, ignore_errors=True)
    BUILT.unlink(missing_ok=True)
    ignore = shutil.ignore_patterns("bin", "obj")
    for folder in CLIENT, TESTS, "proto/broadside":
        shutil.copytree(ROOT / folder, WORK / folder, ignore=ignore, dirs_exist_ok=True)
    shutil.copy(ROOT / TESTS / "Analysis.props", WORK / "Directory.Build.props")
    write_feed()
    readme = (ROOT / CLIENT / "README.md").read_text("utf-8")
    program, *snippets = re.findall(r"^```csharp\n(.*?)^```", readme, re.M | re.S)
    check(not snippets, "the README has code that is not tested")
    (WORK / TESTS / "Readme/Program.cs").write_text(
        program.replace('"tcp://127.0.0.1:7400"', "args[0]"), "utf-8"
    )
    restored = attempt("restore", CLIENT, "--disable-build-servers")
    if not PROTOBUF_DLL and "NU1301" in restored.stdout:
        lacks("NuGet is out of reach, and BROADSIDE_PROTOBUF_DLL names no Google.Protobuf.dll")
    check(restored.returncode == 0, restored.stdout + restored.stderr)
    dotnet("pack", CLIENT, *BUILD, "--no-restore", "-o", "feed")
    dotnet("build", TESTS / "Tests", *BUILD)
    BUILT.touch()


def lint():
    """The build has run the analyzers too, with warnings as errors."""
    dotnet("format", "whitespace", CLIENT, "--folder", "--verify-no-changes", "--exclude", "**/obj")
    dotnet("format", "whitespace", TESTS, "--folder", "--verify-no-changes", "--exclude", "**/obj")
    dotnet("format", CLIENT, "--no-restore", "--verify-no-changes")
    for file in [*(ROOT / CLIENT).rglob("*.cs"), *(ROOT / TESTS).rglob("*.cs")]:
        if "obj" not in file.relative_to(ROOT).parts:
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
                check(len(line) <= 100, f"{file}:{number} has over 100 columns")


def package():
    version = re.search(r"broadside VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    with zipfile.ZipFile(WORK / f"feed/Broadside.Client.{version}.nupkg") as nuget:
        check(b"Google.Protobuf" in nuget.read("Broadside.Client.nuspec"), "no dependency")
        check("lib/netstandard2.1/Broadside.Client.dll" in nuget.namelist(), "no library")

    with tempfile.TemporaryDirectory() as name:
        folder, tarball = Path(name) / "unity", Path(name) / "unity.tgz"
        for output in folder, tarball:
            subprocess.run([sys.executable, ROOT / CLIENT / "pack_unity.py", output], check=True)
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
        with tarfile.open(tarball) as archive:
            for file, path in files.items():
                packed = archive.extractfile(f"package/{file}")
                check(path.is_dir() or packed.read() == path.read_bytes(), f"{file} differs")
        assets = {file for file in files if not file.endswith((".meta", "~"))}
        metas = {file for file in files if file.endswith(".meta")}
        check(metas == {f"{file}.meta" for file in assets}, "an asset and a .meta do not pair")
        guids = {re.search(r"^guid: (\w{32})$", files[m].read_text(), re.M)[1] for m in metas}
        check(len(guids) == len(metas), "two assets share a GUID")
        manifest = json.loads(files["package.json"].read_text())
        check(manifest["version"] == version, "package.json has another version than the project")
        check(all(sample["path"] in files for sample in manifest["samples"]), "no sample")
        json.loads(files["Runtime/Broadside.Client.asmdef"].read_text())
        [compiled] = (WORK / CLIENT / "obj/Release").rglob("Broadside.cs")
        check(files["Runtime/Broadside.cs"].read_text() == compiled.read_text(), "other messages")


def main(name):
    WORK.mkdir(parents=True, exist_ok=True)
    if not DOTNET or not re.match(r"8\.", attempt("--version").stdout):
        lacks("neither BROADSIDE_DOTNET nor PATH has the .NET 8 SDK")
    if name == "Builds":
        builds()
    elif not BUILT.exists():
        lacks("CSharp.Builds was skipped for lack of Google.Protobuf")
    elif name in ("Lint", "Package"):
        {"Lint": lint, "Package": package}[name]()
    else:
        dotnet(TESTS / "Tests/bin/Release/net8.0/Tests.dll", name, *sys.argv[3:])


if __name__ == "__main__":
    main(sys.argv[2])
