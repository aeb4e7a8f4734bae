"""What both installers install: a trimmed Python, discotool, the compact encoder and the notices."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from notices import notices
from runtime import (
    BUILD,
    HERE,
    LINUX,
    ROOT,
    System,
    compile_modules,
    emptied,
    install_python,
    install_wheels,
    pins,
    run,
)
from trimming import trim

TOOLS = BUILD / "tools"
DIST = ROOT / "dist"
_ENCODER = BUILD / "encoder"
_MOST_BYTES = 700 * 10**6


def assemble(system: System, folder: Path) -> None:
    """Makes the folder anew, with `python` and NOTICES.txt in it."""
    python = emptied(folder) / "python"
    packages = python / system.site_packages
    run(sys.executable, HERE / "compact_encoder.py", _ENCODER)
    install_wheels(LINUX, emptied(TOOLS), "--no-deps", *pins("tools"))
    install_python(system, python)
    (folder / "NOTICES.txt").write_text(notices(system, python, TOOLS, _ENCODER), encoding="utf-8")
    with TemporaryDirectory() as wheels:
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels, ROOT)
        install_wheels(system, packages, "--no-deps", *Path(wheels).iterdir())
    trim(system, python)
    compile_modules(system, python)
    shutil.copytree(_ENCODER, packages / "discotool" / "resources" / "encoders" / "labse")


def contents(folder: Path) -> tuple[list[Path], list[Path]]:
    """Returns what an uninstaller removes: the files, and the folders with the innermost first."""
    paths = sorted(folder.rglob("*"), reverse=True)
    folders = [path.relative_to(folder) for path in paths if path.is_dir() and not path.is_symlink()]
    files = [path.relative_to(folder) for path in paths if path.is_symlink() or not path.is_dir()]
    return files, folders


def installed_bytes(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*"))


def report(result: Path, folder: Path) -> None:
    size = result.stat().st_size
    print(f"{result}: {size / 1e6:.0f} MB, and {installed_bytes(folder) / 1e6:.0f} MB once installed.")
    if size > _MOST_BYTES:
        sys.exit(f"That is more than the limit of {_MOST_BYTES / 1e6:.0f} MB.")
