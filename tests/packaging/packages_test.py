"""The Debian packages, unpacked and never installed."""

import configparser
import shutil
import unittest

from consumer import BUILD, Consumer


@unittest.skipUnless(
    shutil.which("dpkg-shlibdeps") and (BUILD / "share/broadside/viewer").exists(),
    "it needs dpkg-dev and the viewer",
)
class Packages(Consumer):
    def test_have_a_service_whose_command_and_config_work(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.directory)
        [server] = self.directory.glob("broadside_*.deb")
        [libraries] = self.directory.glob("broadside-dev_*.deb")
        self.assertIn("libprotobuf", self.call("dpkg-deb", "--field", server, "Depends"))
        self.assertIn("/include/broadside/simulation.hpp", self.call("dpkg-deb", "-c", libraries))

        root = self.directory / "root"
        self.call("dpkg-deb", "--raw-extract", server, root)
        unit = configparser.ConfigParser(interpolation=None)
        unit.read_string((root / "lib/systemd/system/broadside.service").read_text())
        command = [
            f"{root}{word}" if word.startswith("/") else word
            for word in unit["Service"]["ExecStart"].split()
        ]
        self.assertIn("5 ships", self.call(*command, "--data-dir", "data", "--check"))
        config = command[-1].removeprefix(str(root))
        self.assertEqual((root / "DEBIAN/conffiles").read_text().split(), [config])
        self.assertTrue((root / "usr/share/broadside/viewer/viewer.js").is_file())


if __name__ == "__main__":
    unittest.main()
