"""The manual's examples work, in the order that it gives them."""

import re
from pathlib import Path

import pytest

from engine.commands.catalog import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")


def test_the_manuals_examples_work(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\| `([^`]+)` \|", MANUAL.partition("## In a shell")[0], re.MULTILINE)
    assert len(examples) > len(COMMANDS)
    replies = [(example, ask(example)) for example in examples]
    assert [(example, reply.text) for example, reply in replies if not reply.ok] == []


def test_the_manual_has_every_command():
    assert set(re.findall(r"`/(\w+)", MANUAL)) == set(COMMANDS)


def test_the_readmes_transcript_runs(ask):
    typed = re.findall(r"^\$ tipple (.+)", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    assert typed
    assert [words for words in typed if not ask(f"/{words}").ok] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
