"""Builds the Windows installer into `dist`, on Linux."""

import io
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from program import DIST, TOOLS, assemble, contents, installed_bytes, report
from runtime import BUILD, HERE, WINDOWS, require, run

from discotool import __version__
from discotool.corpus.bundled import RESOURCES

# Windows allows 260 characters, and the user's folder takes some.
_LONGEST_PATH = 150


def main() -> None:
    require("micromamba", "makensis", "objdump")
    folder = BUILD / "windows"
    assemble(WINDOWS, folder)
    _add_windows_files(folder)
    installer = DIST / f"discotool-{__version__}-windows-setup.exe"
    _pack(folder, installer)
    report(installer, folder)


def _add_windows_files(folder: Path) -> None:
    shutil.copy(HERE / "windows" / "user_path.py", folder / "python")
    (folder / "discotool.ico").write_bytes(_icon())
    # A folder of its own, so that PATH gains the command and not this Python.
    (folder / "bin").mkdir(exist_ok=True)
    (folder / "bin" / "discotool.exe").write_bytes(_command())


def _command() -> bytes:
    """Returns a launcher such as pip makes. It starts the Python beside it, and ignores the user's own."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        source = "import sys\nfrom discotool.cli import main\nsys.exit(main())\n"
        archive.writestr(zipfile.ZipInfo("__main__.py"), source)
    first_line = rb"#!<launcher_dir>\..\python\python.exe -I -B" + b"\n"
    return (TOOLS / "distlib" / "t64.exe").read_bytes() + first_line + script.getvalue()


def _icon() -> bytes:
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(256, 256, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "discotool.svg")).render(painter)
    icon = io.BytesIO()
    Image.frombytes("RGBA", (256, 256), bytes(image.constBits())).save(icon, "ICO")
    return icon.getvalue()


def _pack(folder: Path, installer: Path) -> None:
    files, folders = contents(folder)
    if too_long := [path for path in files if len(str(path)) > _LONGEST_PATH]:
        raise SystemExit(f"{too_long[0]} is too long a path for Windows.")
    removal = BUILD / "removal.nsh"
    removal.write_text(_commands("Delete", files) + _commands("RMDir", folders), encoding="utf-8")
    installer.parent.mkdir(exist_ok=True)
    values = {
        "VERSION": __version__,
        "FOLDER": folder,
        "REMOVAL": removal,
        "INSTALLER": installer,
        "KILOBYTES": installed_bytes(folder) // 1024,
    }
    definitions = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *definitions, HERE / "windows" / "installer.nsi")


def _commands(name: str, paths: Iterable[Path]) -> str:
    escaped = (str(PureWindowsPath(path)).replace("$", "$$") for path in paths)
    return "".join(f'{name} "$INSTDIR\\{path}"\n' for path in escaped)


if __name__ == "__main__":
    main()
