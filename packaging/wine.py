"""Runs the quick tests, or any Windows program, under Wine 8.

    python packaging/wine.py test [PYTEST OPTIONS]
    python packaging/wine.py run PROGRAM [ARGUMENTS]

Everything here makes up for a gap in Wine. None of it belongs in the product or the installer.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from argparse import REMAINDER, ArgumentParser
from pathlib import Path

from runtime import (
    BUILD,
    ROOT,
    WINDOWS,
    compile_modules,
    install_conda,
    install_python,
    install_wheels,
    require,
    run,
)
from trimming import QT_MODULES, trim

FOLDER = BUILD / "wine"
PYTHON = FOLDER / "python"
PREFIX = FOLDER / "prefix"
SYSTEM32 = PREFIX / "drive_c" / "windows" / "system32"
_LINKER = "x86_64-w64-mingw32-ld"
ENVIRONMENT = {
    **os.environ,
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No prompts for Mono and Gecko, and no entries in this computer's own menu.
    # Microsoft's C runtime has the complex functions that numpy needs.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b;mscms=n",
    # Else torch stops with OMP Error #179.
    "KMP_AFFINITY": "disabled",
    # A huge timeout would overflow a Windows socket.
    "HF_HUB_ETAG_TIMEOUT": "30",
    "LC_ALL": "C.UTF-8",
}

# Wine cannot tell the real name of a file whose path has more than 260 characters. It reports "more data".
# And it claims to make links, but makes none. Windows refuses them to an ordinary user.
_SITE = """import ntpath
import os

_ask = ntpath._getfinalpathname


def _final_name(path):
    try:
        return _ask(path)
    except OSError as error:
        if error.winerror != 234:
            raise
        return path


def _refuse_link(*arguments, **options):
    raise OSError(None, "A required privilege is not held by the client", None, 1314)


ntpath._getfinalpathname = _final_name
os.symlink = _refuse_link
"""
# A test that hangs ends its process and counts as failed. The run goes on in a new one.
_TIMEOUT = "-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true"


def main() -> int:
    parser = ArgumentParser(description="Run the quick tests, or any Windows program, under Wine.")
    parser.add_argument("command", choices=["test", "run"])
    parser.add_argument("arguments", nargs=REMAINDER, help="pytest's options, or the program and its own")
    options = parser.parse_args()
    require("wine", "micromamba", _LINKER)
    if not (FOLDER / "ready").exists():
        _make_python()
        _make_prefix()
        (FOLDER / "ready").touch()
    if options.command == "run":
        return _wine(*options.arguments)
    # Wine drops variables that begin with QT_, and takes WINEQT_ for them.
    fonts = {"WINEQT_QPA_FONTDIR": "Z:/usr/share/fonts/truetype/dejavu"}
    # Compiling the product anew in each process would take much of the time.
    source = {"PYTHONPATH": f"Z:{ROOT}", "PYTHONDONTWRITEBYTECODE": ""}
    (PYTHON / WINDOWS.site_packages / "sitecustomize.py").write_text(_SITE, encoding="ascii")
    return _wine(PYTHON / "python.exe", "-m", "pytest", *_TIMEOUT, *options.arguments, **fonts, **source)


def _wine(*command: str | Path, **variables: str) -> int:
    # Wine's services would keep the pipe open if this command started them.
    _quietly("wineserver", "--persistent=600", check=False)
    _quietly("wine", "cmd", "/c", "exit")
    # Python cannot use the shell's own streams under Wine, so it gets pipes.
    with subprocess.Popen(
        ["wine", *command],
        env=ENVIRONMENT | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while process.stdout and (data := os.read(process.stdout.fileno(), 4096)):
            sys.stdout.buffer.write(data)
            sys.stdout.flush()
    return process.returncode


def _quietly(*command: str, check: bool = True) -> None:
    closed = subprocess.DEVNULL
    subprocess.run(command, env=ENVIRONMENT, stdin=closed, stdout=closed, stderr=closed, check=check)


def _make_python() -> None:
    """Makes the installer's Python, with the packages for tests."""
    install_python(WINDOWS, PYTHON)
    trim(WINDOWS, PYTHON, (*QT_MODULES, "QtTest"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    install_wheels(WINDOWS, PYTHON / WINDOWS.site_packages, *project["optional-dependencies"]["test"])
    compile_modules(WINDOWS, PYTHON)


def _make_prefix() -> None:
    shutil.rmtree(PREFIX, ignore_errors=True)
    _quietly("wineboot", "--init")
    _quietly("winecfg", "-v", "win10")
    _quietly("wineserver", "--wait")
    # They lead into the real home folder.
    for link in [path for path in (PREFIX / "drive_c" / "users").rglob("*") if path.is_symlink()]:
        link.unlink()
        link.mkdir()
    install_conda(WINDOWS, FOLDER / "ucrt", ["ucrt"])
    shutil.copy(FOLDER / "ucrt" / "ucrtbase.dll", SYSTEM32)
    # tokenizers and sentencex need it.
    _forwarding_library("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})
    _add_icu()
    # Wine lacks one of these. Each stand-in returns 0, so Qt does without the screen's colour profile.
    profiles = ("OpenColorProfileW", "WcsCreateIccProfile", "GetColorProfileFromHandle", "CloseColorProfile")
    _forwarding_library("mscms", dict.fromkeys(profiles, "kernel32.IsDebuggerPresent"))


def _add_icu() -> None:
    """Qt needs Windows' own ICU. icu4py has the same functions, with a version number in their names."""
    libraries = PYTHON / WINDOWS.site_packages / "icu4py.libs"
    for library in libraries.iterdir():
        shutil.copy(library, SYSTEM32)
    [common] = libraries.glob("icuuc*.dll")
    version = common.name.removeprefix("icuuc").split("-")[0]
    shutil.copy(common, SYSTEM32 / "icucommon.dll")
    names = re.findall(rb"\b((?:ucnv|UCNV)_\w+)_%b\0" % version.encode(), common.read_bytes())
    _forwarding_library("icuuc", {name.decode(): f"icucommon.{name.decode()}_{version}" for name in names})


def _forwarding_library(name: str, functions: dict[str, str]) -> None:
    exports = FOLDER / f"{name}.def"
    lines = [f"{function} = {target}" for function, target in functions.items()]
    exports.write_text("\n".join(["EXPORTS", *lines, ""]), encoding="ascii")
    run(_LINKER, "--shared", "--entry=0", "-o", SYSTEM32 / f"{name}.dll", exports)


if __name__ == "__main__":
    sys.exit(main())
