"""The manual's links, keys, menu entries and examples are true of the program."""

import re
import shlex
import shutil

import pytest

from discotool.corpus.bundled import README, SAMPLE_DATA
from discotool.corpus.relations.senses import default_scheme
from discotool.gui.actions.menus.window import MENUS, SPECS, WORKSPACES
from discotool.gui.shell.manual import manual_pages
from discotool.gui.widgets.markdown_view import anchor

ROOT = README.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("resources/*/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page, kind):
    return "".join(re.findall(rf"```{kind}\n(.*?)```", text_of(page), re.DOTALL))


def commands(page):
    script = examples(page, "sh").replace("\\\n", "")
    lines = [shlex.split(line, comments=True) for line in script.splitlines()]
    return [line[1:] for line in lines if line[:1] == ["discotool"] and line[1:2] not in ([], ["demo"])]


def test_the_readme_lists_every_page():
    assert set(ROOT.glob("docs/*.md")) <= set(manual_pages().values())


@every_page
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https://)(.+?)\)", text_of(page)):
        name, _, fragment = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not fragment or fragment in map(anchor, re.findall(r"(?m)^#+ (.+)", text_of(target))), link


@every_page
def test_every_menu_entry_and_key_exists(page):
    text = " ".join(text_of(page).split())
    entries = {(menu.name, spec.name) for menu in MENUS for spec in menu.specs()}
    for menu, entry in re.findall(r"\*\*(\w+) > (.+?)\*\*", text):
        assert (menu, entry) in entries or menu in WORKSPACES.values()
    declared = {key.replace("Return", "Enter") for spec in SPECS.values() for key in spec.keys}
    declared |= {key.stroke for key in default_scheme().sense_keys.values()}
    assert set(re.findall(r"(?:Ctrl\+|Shift\+|Alt\+)+[A-Za-z0-9]+|\bF[2-9]\b", text)) <= declared


@pytest.fixture
def clone(encoder, tmp_path, monkeypatch):
    shutil.copytree(SAMPLE_DATA, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_run(page, clone, run):
    for command in commands(page):
        outcome = run(*command)
        assert outcome.status == 0, (command, outcome.err)


def test_the_python_example_runs(clone, capsys):
    exec(examples(ROOT / "docs" / "api.md", "python"), {})
    assert "f_score" in capsys.readouterr().out
