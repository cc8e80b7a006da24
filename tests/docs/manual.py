"""The pages of the manual, and the files that they take a reader to have."""

import base64
import json
import re
import struct
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("clients/*/README.md")])


def blocks_of(page):
    """Each block of code: its language, and its text with no line continued."""
    text = page.read_text("utf-8").replace("\\\n", "")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def blenders_export():
    """The ship of docs/blender.md, as a .glb."""
    corners = [(bits >> axis & 1) - 0.5 for bits in range(8) for axis in range(3)]
    sides = (0, 4, 6, 2), (1, 3, 7, 5), (0, 1, 5, 4), (0, 2, 3, 1), (4, 5, 7, 6), (2, 6, 7, 3)
    indices = [corner for a, b, c, d in sides for corner in (a, b, c, a, c, d)]
    data = struct.pack("<24f36B", *corners, *indices)

    def mesh(side_material, top_material):
        return {"primitives": [
            {"attributes": {"POSITION": 0}, "indices": accessor, "material": material}
            for accessor, material in ((1, side_material), (2, top_material))
        ]}

    shapes = {
        "hull": {"mesh": 0, "scale": [20, 12, 120]},
        "citadel": {"mesh": 1, "scale": [14, 7, 60], "translation": [0, -1, 0]},
    }
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    of_bytes = {"bufferView": 0, "componentType": 5121, "type": "SCALAR"}
    text = json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2, 3]}],
        "nodes": [
            {"name": start + name, **shapes[name]} for start in ("", "inside_") for name in shapes
        ],
        "meshes": [mesh(0, 0), mesh(1, 2)],
        "materials": [{"name": name} for name in ("hull_25mm", "belt", "deck")],
        "buffers": [{"byteLength": len(data), "uri": uri}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
            {**of_bytes, "count": 30, "byteOffset": 96},
            {**of_bytes, "count": 6, "byteOffset": 126},
        ],
    }).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text
