import re
import shlex
from pathlib import Path

import click
import pytest

from gpucards.cli.commands import gpucards

ROOT = Path(__file__).parents[2]
REFERENCE = (ROOT / "docs/command-line.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "decks/README.md"]


@pytest.mark.parametrize("name", gpucards.commands)
def test_every_command_and_option_is_documented(name):
    options = [p.opts[0] for p in gpucards.commands[name].params if isinstance(p, click.Option)]
    assert [word for word in (name, *options) if f"`{word}" not in REFERENCE] == []


@pytest.mark.usefixtures("qapp")  # or the PDF would start an application that has no widgets
def test_the_documented_example_runs(run, tmp_path, monkeypatch):
    (tmp_path / "decks").symlink_to(ROOT / "decks")
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^gpucards (.+)$", REFERENCE, re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        ran = run(*shlex.split(line))
        assert (line, ran.status, ran.err) == (line, 0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"(?s)(`+).*?\1", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
