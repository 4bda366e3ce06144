import re
from pathlib import Path

import msgspec
import pytest

from solrace_protocol.errors import Code
from solrace_protocol.messages.codecs import MESSAGES, REQUESTS
from solrace_protocol.settings import Settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def table(heading):
    """The second cell of each row under a heading of the protocol's page, by the first."""
    section = (
        (ROOT / "docs" / "protocol.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    )
    return dict(re.findall(r"^\| (`.+?`) \|(.*?)\|", section, re.MULTILINE))


@pytest.mark.parametrize(("heading", "kinds"), [("Requests", REQUESTS), ("Messages", MESSAGES)])
def test_every_message_and_field_is_documented(heading, kinds):
    documented = {name: re.findall("`(.+?)`", cell) for name, cell in table(heading).items()}
    assert documented == {
        f"`{name}`": [
            field.name + "?" * (not field.required) for field in msgspec.structs.fields(kind)
        ]
        for name, kind in kinds.items()
    }


def test_every_setting_and_error_code_is_documented():
    assert re.findall(r"\w+", " ".join(table("Settings"))) == list(Settings.__struct_fields__)
    assert set(re.findall(r"\w+", " ".join(table("Errors")))) == set(Code)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
