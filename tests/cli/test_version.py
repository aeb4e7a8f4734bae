"""What discotool writes names the release of the running code, whatever pip has on record."""

import json
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from helpers import tok
from huggingface_hub import DatasetCard
from PySide6.QtWidgets import QMessageBox

import discotool
from discotool.formats import model_archive
from discotool.gui.shell.dialogs.about import show_about
from discotool.project import faults


def test_the_fault_log_names_the_version():
    faults.record(KeyError("odd key"))
    assert f"discotool {discotool.__version__}, Python" in faults.log_path().read_text(encoding="utf-8")


def test_the_about_box_names_the_version(monkeypatch):
    shown = []
    monkeypatch.setattr(QMessageBox, "about", lambda parent, title, text: shown.append(text))
    show_about(None)
    assert shown[0].startswith(f"discotool {discotool.__version__}\n")


def test_a_translation_memory_names_the_version(ask, write, tmp_path):
    texts = write("a.en.txt", "It rained.\n"), write("a.de.txt", "Es regnete.\n")
    ask("import", "p.discotool", *texts, "--lang", "en,de")
    ask("export", "p.discotool", "a.tmx", "--format", "tmx")
    header = ElementTree.parse(tmp_path / "a.tmx").find("header")
    assert header.get("creationtoolversion") == discotool.__version__


def test_an_exported_model_names_the_version(tmp_path):
    model_archive.write(tmp_path / "m.zip", {}, b"", {})
    with ZipFile(tmp_path / "m.zip") as archive:
        assert json.loads(archive.read("model.json"))["discotool_version"] == discotool.__version__


def test_the_command_line_names_the_version(run, capsys):
    with pytest.raises(SystemExit):
        run("--version")
    assert capsys.readouterr().out == f"discotool {discotool.__version__}\n"


def test_a_release_and_the_json_lines_name_the_version(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.tok", tok("It rained , *so we left .")), "--lang", "en")
    ask("export", "p.discotool", "release", "--format", "release")
    ask("export", "p.discotool", "all.jsonl", "--format", "jsonl")
    card = DatasetCard.load(tmp_path / "release" / "README.md")
    project = json.loads((tmp_path / "all.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert f"Written by discotool {discotool.__version__} " in card.text
    assert card.data["discotool_version"] == discotool.__version__
    assert project["discotool_version"] == discotool.__version__
