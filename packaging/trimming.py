"""Removes from a Python what discotool never loads."""

import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from runtime import LINUX, PYTHON, WINDOWS, System, run

# matplotlib imports QtSvg.
QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg")
_QT_PLUGINS = (
    "platforms/*qwindows.*",
    "platforms/*qxcb.*",
    "platforms/*qwayland.*",
    "platforms/*qoffscreen.*",
    "iconengines/*qsvgicon.*",
    "imageformats/*qsvg.*",
    # Dead keys, and typing Chinese.
    "platforminputcontexts/libcompose*",
    "platforminputcontexts/libibus*",
    # The desktop's own file dialogs and colours.
    "platformthemes/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/libxdg-shell.so",
)
# Below the folder of the standard library.
_STANDARD = (
    "config-*",
    "curses",
    "ensurepip",
    "idlelib",
    "lib2to3",
    "pydoc_data",
    "test",
    "tkinter",
    "turtle*",
    "venv",
    "lib-dynload/readline.*",
    "lib-dynload/_curses*",
    "lib-dynload/_crypt.*",
    "lib-dynload/nis.*",
    "lib-dynload/_tkinter.*",
    "lib-dynload/_test*",
    "../DLLs/_tkinter.*",
    "../DLLs/_test*",
)
# Below site-packages.
_PACKAGES = (
    "matplotlib/mpl-data/sample_data",
    "shiboken6/include",
    "shiboken6/lib",
    "torch/bin/*[Tt]est*",
    "torch/bin/*.ptl",
    "torch/bin/protoc*",
    "torch/bin/upgrader_models",
    "torch/include",
    "torch/lib/*_test.so",
    "torch/lib/libaoti_custom_ops.so",
    "torch/lib/libbackend_with_compiler.so",
    "torch/share",
    "torch/test",
    *(f"{name}/**/tests" for name in ("matplotlib", "networkx", "numpy", "scipy", "sklearn", "sympy")),
    "*.dist-info/direct_url.json",
    # NOTICES.txt has their texts. Some of these paths are too long for Windows.
    "*.dist-info/licenses",
)
_FOR_COMPILERS = {".a", ".c", ".cpp", ".h", ".hpp", ".lib", ".pdb", ".pxd", ".pyc", ".pyx"}
_X11_LIBRARIES = ("cursor", "icccm", "image", "keysyms", "render-util", "shape", "util")


def trim(system: System, folder: Path, qt_modules: Iterable[str] = QT_MODULES) -> None:
    packages = folder / system.site_packages
    _trim_qt(packages / "PySide6", qt_modules)
    if system == WINDOWS:
        _trim_windows_python(folder)
    else:
        _trim_linux_python(folder, packages / "PySide6" / "Qt" / "lib")
    _remove(path for pattern in _STANDARD for path in packages.parent.glob(pattern))
    _remove(path for pattern in _PACKAGES for path in packages.glob(pattern))
    _remove(path for path in folder.rglob("*") if path.suffix in _FOR_COMPILERS and path.is_file())
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()


def _trim_qt(folder: Path, modules: Iterable[str]) -> None:
    """Keeps the modules and plugins, and the libraries that they load. None of these is GPL only."""
    loaded = [path for name in modules for path in folder.glob(f"{name}.*") if path.suffix != ".pyi"]
    loaded += [path for pattern in _QT_PLUGINS for path in folder.glob(f"**/plugins/{pattern}")]
    files = [path for path in folder.rglob("*") if path.is_file()]
    kept = {*_with_libraries(loaded, files), *folder.glob("*.py"), *folder.glob("support/*.py")}
    _remove(path for path in files if path not in kept)


def _trim_windows_python(folder: Path) -> None:
    # Beside the modules that load them, they are found without an activated environment.
    for library in _with_libraries(folder.glob("DLLs/*.pyd"), folder.glob("Library/bin/*.dll")):
        if library.suffix == ".dll" and not (folder / library.name).exists():
            library.rename(folder / "DLLs" / library.name)
    _remove(path for path in folder.iterdir() if path.is_dir() and path.name not in ("DLLs", "Lib"))


def _trim_linux_python(folder: Path, qt_libraries: Path) -> None:
    # Only Qt gets these. The rest of X11 must be the desktop's own.
    for name in _X11_LIBRARIES:
        [library] = folder.glob(f"lib/libxcb-{name}.so.?")
        shutil.copy(library, qt_libraries)
    _remove(folder.glob("lib/libxcb*"))
    _remove(path for path in folder.iterdir() if path.name not in ("bin", "lib"))
    _remove(path for path in folder.glob("bin/*") if path.name != f"python{PYTHON}")
    _remove(path for path in folder.glob("lib/*") if path.is_dir() and path.name != f"python{PYTHON}")
    # Their symbols for debuggers take over 100 MB. Stripping would break the wheels' patched libraries.
    torch = folder / LINUX.site_packages / "torch" / "lib"
    run("strip", folder / "bin" / f"python{PYTHON}", torch / "libtorch_cpu.so", torch / "libtorch_python.so")


def _with_libraries(programs: Iterable[Path], libraries: Iterable[Path]) -> set[Path]:
    """Returns the programs, and those of the libraries that they need, directly or through each other."""
    by_name = {library.name.lower(): library for library in libraries}
    found, waiting = set(), list(programs)
    while waiting:
        if (program := waiting.pop()) in found:
            continue
        found.add(program)
        headers = subprocess.run(
            ["objdump", "-p", program], check=True, capture_output=True, text=True
        ).stdout
        names = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", headers.replace("\0", ""))
        waiting += [by_name[name.lower()] for name in names if name.lower() in by_name]
    return found


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
