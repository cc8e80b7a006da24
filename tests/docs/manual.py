"""The pages of the manual."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("clients/*/README.md")])


def blocks_of(page):
    """Each block of code: its language, and its text with no line continued."""
    text = page.read_text("utf-8").replace("\\\n", "")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
