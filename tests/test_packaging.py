"""The parts of `packaging/` that can be checked without building an installer."""

import importlib
import os
import re
import runpy
import shlex
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from discotool.corpus.bundled import README

ROOT = README.parent
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the bundle is for Linux")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module


def test_every_dependency_is_pinned_to_a_version_that_it_allows(script):
    pinned = dict(pin.split("==") for pin in script("runtime").pins("wheels"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for dependency in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(dependency.name)] in dependency.specifier


def test_the_installers_keep_every_qt_module_that_is_imported(script):
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "discotool").rglob("*.py"))
    imported = {module for source in sources for module in re.findall(r"PySide6\.(Qt\w+)", source)}
    assert "QtWidgets" in imported
    assert imported <= set(script("trimming").QT_MODULES)


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin;", ";".join([r"C:\a long folder"] * 500)], ids=len)
def test_the_users_path_is_as_before_after_uninstalling(path):
    changed = runpy.run_path(str(ROOT / "packaging" / "windows" / "user_path.py"))["changed"]
    folder = r"C:\Users\Ayşe\discotool\bin"
    added = changed(changed(path, folder, add=True), folder, add=True)
    assert added.split(";").count(folder) == 1
    assert changed(added, folder.lower(), add=False) == path


def test_a_double_click_on_a_file_that_is_no_project_says_so_in_the_window(tmp_path):
    (tmp_path / "notes.discotool").write_text("Only notes.", encoding="utf-8")
    program = """
import sys
from PySide6.QtWidgets import QApplication, QLabel
from discotool.cli import main

def show_labels(app):
    print([label.text() for label in app.allWidgets() if isinstance(label, QLabel) and label.isVisible()])
    return 0

QApplication.exec = show_labels
sys.exit(main())
"""
    command = [sys.executable, "-c", program, "open", "--from-desktop", tmp_path / "notes.discotool"]
    outcome = subprocess.run(command, capture_output=True, check=True, cwd=ROOT)
    assert b"notes.discotool is not a discotool project" in outcome.stdout


@pytest.fixture
def home_folder(tmp_path):
    folder = tmp_path / "Ayşe's $home"
    folder.mkdir()
    return folder


@pytest.fixture
def shell(home_folder):
    def run(*command):
        environment = {"HOME": str(home_folder), "PATH": os.environ["PATH"]}
        return subprocess.run(command, env=environment, capture_output=True, check=True, text=True).stdout

    return run


@pytest.fixture
def bundle(script, tmp_path):
    """Makes a bundle whose Python only prints its version and its arguments."""

    def make(version, status=0):
        folder = tmp_path / f"discotool-{version}"
        python = folder / "python" / "bin" / "python3.11"
        python.parent.mkdir(parents=True)
        python.write_text(f'#!/bin/sh\necho {version} "$@"\nexit {status}\n', encoding="utf-8")
        python.chmod(0o755)
        (folder / "python" / f"only in {version}").mkdir()
        (folder / "python" / f"only in {version}" / "module.py").touch()
        script("build_linux").add_linux_files(folder)
        return folder

    return make


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}


@on_linux
def test_an_upgrade_and_the_uninstaller_remove_only_what_was_installed(bundle, shell, home_folder):
    shell(bundle("1") / "install")
    program = home_folder / ".local" / "lib" / "discotool"
    kept = [program / "python" / "talk.discotool", home_folder / ".local/share/discotool/preferences.ini"]
    for path in kept:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine", encoding="utf-8")

    shell(bundle("2") / "install")
    assert [path.name for path in program.glob("python/only in *")] == ["only in 2"]
    assert shell(home_folder / ".local/bin/discotool", "stats") == "2 -I -B -m discotool stats\n"

    shell(program / "uninstall")
    assert [path.read_text(encoding="utf-8") for path in kept] == ["mine", "mine"]
    assert files_in(program) == {"python/talk.discotool"}
    for name in ("applications/discotool.desktop", "icons/**/discotool.svg", "mime/packages/discotool.xml"):
        assert not list(home_folder.glob(f".local/share/{name}"))
    assert not (home_folder / ".local/bin/discotool").is_symlink()


@on_linux
def test_the_desktop_entry_starts_the_installed_program(bundle, shell, home_folder):
    shell(bundle("1") / "install")
    entry = (home_folder / ".local/share/applications/discotool.desktop").read_text(encoding="utf-8")
    [line] = re.findall("^Exec=(.*)", entry, re.MULTILINE)
    command = line.replace("\\\\", "\\").replace("%f", shlex.quote("a talk.discotool"))
    assert shell("sh", "-c", command) == "1 -I -B -m discotool open --from-desktop a talk.discotool\n"


@on_linux
def test_a_bundle_that_cannot_run_leaves_the_older_version(bundle, shell, home_folder):
    shell(bundle("1") / "install")
    with pytest.raises(subprocess.CalledProcessError):
        shell(bundle("2", status=1) / "install")
    assert shell(home_folder / ".local/bin/discotool").startswith("1 ")


@on_linux
def test_a_command_that_pip_installed_is_left_alone(bundle, shell, home_folder):
    command = home_folder / ".local" / "bin" / "discotool"
    command.parent.mkdir(parents=True)
    command.write_text("from pip", encoding="utf-8")
    assert "belongs to another installation" in shell(bundle("1") / "install")
    shell(home_folder / ".local/lib/discotool/uninstall")
    assert command.read_text(encoding="utf-8") == "from pip"
