"""FetchContent, from a git repository that holds the source as it is now."""

import shutil
import unittest

from consumer import ROOT, Consumer


class Fetched(Consumer):
    def test_gives_both_libraries_and_builds_no_server(self):
        origin = self.directory / "origin"
        unwanted = shutil.ignore_patterns(".*", "build", "build-*", "node_modules", "tests")
        shutil.copytree(ROOT, origin, ignore=unwanted)
        git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
        for step in ("init", "-b", "main"), ("add", "."), ("commit", "-m", "The source"):
            self.call(*git, *step, cwd=origin)
        self.try_examples(
            f"-DBROADSIDE_GIT_URL={origin.as_uri()}", "-DCMAKE_CXX_FLAGS=-ffast-math"
        )
        [ships] = self.directory.rglob("share/broadside/ships")
        self.assertFalse(ships.is_symlink())
        self.assertEqual(list(self.directory.rglob("libbroadside_host.a")), [])


if __name__ == "__main__":
    unittest.main()
