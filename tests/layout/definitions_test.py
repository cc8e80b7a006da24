"""Holds each type, inline function and inline constant to one definition in a program.

The linker keeps only one of two that share a name, and reports nothing.
"""

import re
import unittest
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOPS = ("armor_meshes", "ballistics", "clients/cpp", "common", "include", "proto", "server")

# clang-format starts whatever is directly in a namespace in the first column.
TYPE = r"(?:struct|class|union|enum(?: class)?) (?:alignas\S+ )?([\w:]*\w)(?: :.*| final.*)? {"
CONSTANT = r"inline (?:constexpr|const) [^=({]*?(\w+)(?: =|\{|;)"
FUNCTION = r"(?:inline|constexpr) [^=({]*?(\w+\([^)]*)"


def definitions(text):
    namespaces = []
    for line in text.splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif all(namespaces):
            for pattern in (TYPE, CONSTANT, FUNCTION):
                if found := re.match(pattern, line):
                    yield "::".join([*namespaces, re.sub(r" \w+(?=,|$)", "", found[1])])
                    break


def defined_twice(texts):
    places = defaultdict(set)
    for path, text in texts.items():
        for name in definitions(text):
            places[name].add(path)
    return {name: sorted(paths) for name, paths in places.items() if len(paths) > 1}


def sources(*tops):
    files = (file for top in tops for file in (ROOT / top).rglob("*.[ch]pp"))
    return {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}


class Definitions(unittest.TestCase):
    def test_each_name_has_one(self):
        product = sources(*TOPS, "tests/support")
        self.assertGreater(len(product), 100)
        self.assertEqual(defined_twice(product), {})

    def test_only_a_shared_name_is_caught(self):
        def within(namespace, code):
            return f"namespace {namespace} {{\n{code}\n}}  // namespace\n".replace("  {", " {")

        for code in ("struct A {", "enum class A : int {", "inline constexpr int a = 1;",
                     "inline int a(int b) {"):
            self.assertEqual(len(defined_twice({1: within("n", code), 2: within("n", code)})), 1)
            self.assertEqual(defined_twice({1: within("n", code), 2: within("m", code)}), {})
            self.assertEqual(defined_twice({1: within("", code), 2: within("", code)}), {})


if __name__ == "__main__":
    unittest.main()
