"""setup.sh, run on a make-believe system whose Python, pip and apt only note what they are asked."""

import re
import shutil
import subprocess
import sys

import pytest

from discotool.corpus.bundled import README

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the script is for Linux and macOS")

REAL_TOOLS = "bash", "cat", "cksum", "cp", "dirname", "env", "grep", "mkdir", "tr"
PYTHON = """
case "$*" in
    *version_info*) echo VERSION; exit ;;
    *"'torch'"*) grep -qs "^installed torch" "$LOG"; exit ;;
    -c*) exit ;;
esac
echo "python $*" >>"$LOG"
case "$*" in
    "-m venv"*) mkdir -p .venv/bin; cp "$0" .venv/bin/python ;;
    *+cpu) [[ $* == *"$CPU_BUILD_IN torch"* ]] && echo "installed torch" >>"$LOG" ;;
    *"install -e"*) [ -z "$PIP_FAILS" ] && echo "installed torch" >>"$LOG" ;;
esac
"""
APT_GET = """
echo "apt-get $*" >>"$LOG"
for word; do echo "installed $word " >>"$PACKAGES"; done
"""


class System:
    """A Debian with a clone, Python 3.12 and a user who may use sudo."""

    def __init__(self, folder):
        self.clone = folder / "a clone"
        self.bin = folder / "bin"
        self.log = folder / "log"
        self.packages = folder / "packages"
        for name in ("setup.sh", "pyproject.toml", "discotool/corpus/version.py"):
            (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(README.parent / name, self.clone / name)
        self.bin.mkdir()
        self.log.touch()
        self.packages.write_text("installed bash \n")
        for tool in REAL_TOOLS:
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.add("apt-get", APT_GET)
        self.add("dpkg-query", 'cat "$PACKAGES"')
        self.add("sudo", 'echo sudo >>"$LOG"; [ "$1" = true ] || "$@"')
        self.add("id", "echo 1000")
        self.add_python("python3", "3.12")
        self.set_kind("Linux", "x86_64")

    def add(self, name, script):
        (self.bin / name).write_text(f"#!/usr/bin/env bash\n{script}\n")
        (self.bin / name).chmod(0o755)

    def add_python(self, name, version):
        self.add(name, PYTHON.replace("VERSION", version))

    def set_kind(self, kernel, processor):
        self.add(
            "uname",
            f"case $1 in -s) echo {kernel};; -m) echo {processor};; *) echo {kernel} {processor};; esac",
        )

    def run(self, *arguments, **variables):
        """Returns the finished script, whose `stdout` is what the system's programs were asked."""
        before = self.log.read_text()
        environment = {
            "PATH": str(self.bin),
            "LOG": str(self.log),
            "PACKAGES": str(self.packages),
            "TORCH_INDEX": "mirror",
            "CPU_BUILD_IN": "--no-deps",
        }
        command = [self.clone / "setup.sh", *arguments]
        done = subprocess.run(command, env=environment | variables, capture_output=True, text=True)
        done.stdout = self.log.read_text().removeprefix(before)
        return done


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


def test_the_demo_gets_only_what_it_needs_and_a_second_run_installs_nothing(system):
    first = system.run("demo").stdout
    assert "libxcb-cursor0" in first
    assert "xvfb" not in first
    assert first.endswith("python -m pip install -e .\ninstalled torch\npython -m discotool demo\n")
    assert system.run("demo").stdout == "python -m discotool demo\n"


def test_the_tests_add_their_packages_and_get_their_arguments(system):
    system.run("demo")
    asked = system.run("test", "-k", "undo").stdout
    assert "xvfb" in asked
    assert "libxcb-cursor0" not in asked
    assert "+cpu" not in asked
    assert "install -e .[test]" in asked
    assert asked.endswith("python -m pytest -k undo\n")


def test_changed_requirements_and_a_failed_installation_are_installed_again(system):
    failed = system.run("demo", PIP_FAILS="1")
    assert failed.returncode == 1
    assert "discotool demo" not in failed.stdout
    assert "install -e" in system.run("demo").stdout
    (system.clone / "pyproject.toml").write_text("changed")
    assert "install -e" in system.run("demo").stdout


@pytest.mark.parametrize(
    ("source", "asks_index", "is_large"),
    [("--no-deps", False, False), ("mirror", True, False), ("nowhere", True, True)],
)
def test_torch_comes_from_the_first_source_with_a_cpu_build(system, source, asks_index, is_large):
    done = system.run("dev", CPU_BUILD_IN=source)
    assert done.returncode == 0
    assert ("--index-url mirror" in done.stdout) == asks_index
    assert ("GPU libraries" in done.stderr) == is_large


@pytest.mark.parametrize("version", ["3.10", "3.15"])
def test_an_unfit_python_is_named_before_anything_is_installed(system, version):
    system.add_python("python3", version)
    done = system.run("demo")
    assert (done.returncode, done.stdout) == (1, "")
    assert f"needs Python 3.11 to 3.14, but python3 is Python {version}." in done.stderr
    system.add_python("python3.13", "3.13")
    assert "Making .venv with Python 3.13." in system.run("demo").stderr


def test_a_named_python_is_used_or_reported(system):
    assert "but elsewhere was not found." in system.run("demo", PYTHON="elsewhere").stderr
    system.add_python("elsewhere", "3.14")
    assert "Making .venv with Python 3.14." in system.run("demo", PYTHON="elsewhere").stderr


def test_a_package_that_was_renamed_counts_as_installed_and_a_removed_one_does_not(system):
    system.packages.write_text("installed libglib2.0-0t64 libglib2.0-0 (= 2.80)\nconfig-files libegl1 \n")
    asked = system.run("demo").stdout
    assert "libglib" not in asked
    assert "libegl1" in asked


def test_a_user_without_sudo_is_told_what_to_ask_for(system):
    (system.bin / "sudo").unlink()
    done = system.run("demo")
    assert "Ask an administrator to run: apt-get install libdbus-1-3" in done.stderr
    assert "apt-get" not in done.stdout
    assert done.stdout.endswith("python -m discotool demo\n")


@pytest.mark.parametrize(
    ("kernel", "processor", "torch"),
    [("Darwin", "arm64", []), ("Linux", "x86_64", ["2.13.0+cpu"]), ("Linux", "aarch64", ["2.10.0"])],
)
def test_a_system_without_apt_gets_the_python_packages(system, kernel, processor, torch):
    (system.bin / "apt-get").unlink()
    system.set_kind(kernel, processor)
    asked = system.run("demo").stdout
    assert "sudo" not in asked
    assert re.findall(r"torch==(\S+)", asked) == torch
    assert asked.endswith("python -m discotool demo\n")
