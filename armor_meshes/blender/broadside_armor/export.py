"""Writes the scene as a GLB file in meters."""

import json
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from .errors import InputError

GENERATOR = "Broadside Armor"
HEADER = struct.Struct("<4sIII4s")  # That of the file, and that of its JSON chunk.

OPTIONS = {
    "export_format": "GLB",
    "export_yup": True,
    "export_apply": True,
    "export_extras": True,
    "use_visible": True,
    "use_active_scene": True,
    # Poses and shape keys go into the faces as the viewport shows them.
    "export_current_frame": True,
    "export_animations": False,
    "export_skins": False,
    "export_morph": False,
    # The server reads none of these.
    "export_image_format": "NONE",
    "export_normals": False,
    "export_texcoords": False,
}


def meters_per_unit(scene: Scene) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def split_glb(data: bytes) -> tuple[Any, bytes]:
    end = HEADER.size + HEADER.unpack_from(data)[3]
    return json.loads(data[HEADER.size:end]), data[end:]


def join_glb(document: Any, rest: bytes) -> bytes:
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    size = HEADER.size + len(text) + len(rest)
    return HEADER.pack(b"glTF", 2, size, len(text), b"JSON") + text + rest


def is_earlier_export(file: Path) -> bool:
    try:
        return bool(split_glb(file.read_bytes())[0]["asset"]["generator"] == GENERATOR)
    except (struct.error, ValueError, KeyError, TypeError):
        return False


def scale_roots(document: Any, scale: float) -> None:
    """Blender's exporter ignores the scene's unit scale."""
    for index in document["scenes"][0].get("nodes", ()):
        node = document["nodes"][index]
        for key, default in ("translation", 0), ("scale", 1):
            node[key] = [scale * value for value in node.get(key, [default] * 3)]


@contextmanager
def shape_keys_applied() -> Iterator[None]:
    """The exporter drops the shape keys of an object with no modifier, so each gets a no-op one."""
    added = [
        (obj, obj.modifiers.new(GENERATOR, "DISPLACE")) for obj in bpy.data.objects
        if obj.type == "MESH" and obj.data.shape_keys and not obj.modifiers and not obj.library
    ]
    for _, modifier in added:
        modifier.strength = 0
    try:
        yield
    finally:
        for obj, modifier in added:
            obj.modifiers.remove(modifier)


def export_mesh(scene: Scene, file: Path) -> None:
    if file.exists() and not is_earlier_export(file):
        raise InputError(f"{file} was not written by this add-on; move it, or rename the ship")
    if "gltf" not in dir(bpy.ops.export_scene):
        raise InputError('The add-on "glTF 2.0 format" is off; turn it on in the preferences')
    file.parent.mkdir(parents=True, exist_ok=True)
    # The file is replaced in one step, since a server may be watching it.
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".") as folder:
        draft = Path(folder, "draft.glb")
        try:
            with shape_keys_applied():
                bpy.ops.export_scene.gltf(filepath=str(draft), **OPTIONS)
        except RuntimeError as error:
            cause = str(error).strip()
            if "No module named 'numpy'" in cause:
                cause = "it needs NumPy; install python3-numpy"
            raise InputError(f"Blender's glTF exporter failed: {cause}") from error
        document, rest = split_glb(draft.read_bytes())
        document["asset"]["generator"] = GENERATOR
        scale_roots(document, meters_per_unit(scene))
        draft.write_bytes(join_glb(document, rest))
        draft.replace(file)
