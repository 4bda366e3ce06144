"""The README and the pages under docs/."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def blocks(page, language):
    """The page's fenced examples in that language."""
    return re.findall(
        rf"^```{language}\n(.*?)^```", PAGES[page].read_text(), re.DOTALL | re.MULTILINE
    )


def section(page, heading):
    """The text under a second-level heading."""
    return PAGES[page].read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
