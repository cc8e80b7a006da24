"""Arguments: protoc, the folder of the schema, and the folder of its copy without comments."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROTOC, ORIGINAL, COPY = sys.argv[1:]


def descriptor(folder):
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory) / "descriptor"
        subprocess.run([PROTOC, "-I", folder, "-o", file, "broadside.proto"], check=True)
        return file.read_bytes()


class Copy(unittest.TestCase):
    def test_gives_the_same_descriptor(self):
        self.assertIn(b"Snapshot", descriptor(COPY))
        self.assertEqual(descriptor(COPY), descriptor(ORIGINAL))

    def test_has_no_comment(self):
        text = (Path(COPY) / "broadside.proto").read_text("ascii")
        for mark in "//", "/*", "'":
            self.assertNotIn(mark, text)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
