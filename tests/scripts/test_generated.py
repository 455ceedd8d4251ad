"""If one of the first two fails, run scripts/regenerate."""

import json
import re
from pathlib import Path

import pytest

from gui.plot import typeset
from scripts import make_reference, make_typeset

ROOT = Path(__file__).parents[2]


def test_the_reference_is_current():
    assert make_reference.PATH.read_text(encoding="utf-8") == make_reference.reference()


def test_the_examples_formulas_are_ready_made(qapp):
    assert json.loads(typeset.PRESET.read_bytes()).keys() == json.loads(make_typeset.preset()).keys()


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name)
def test_links_in_the_docs_lead_somewhere(page):
    for link, heading in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [each.lower().replace(" ", "-") for each in headings], (link, heading)
