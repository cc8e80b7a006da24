"""Every link within the manual leads somewhere."""

import re
import unittest

from manual import PAGES


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Links(unittest.TestCase):
    def test_lead_to_a_file_and_a_heading(self):
        links = [
            (page, file, anchor)
            for page in PAGES
            for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8"))
        ]
        self.assertGreater(len(links), 100)
        for page, file, anchor in links:
            with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                target = page.parent / file if file else page
                self.assertTrue(target.exists())
                self.assertTrue(not anchor or anchor in anchors_of(target))


if __name__ == "__main__":
    unittest.main()
