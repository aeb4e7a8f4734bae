"""What can be asked of Qt before any of its graphics libraries has loaded."""

from pathlib import Path

from PySide6.QtCore import QLibraryInfo


def x_plugin() -> Path:
    return Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
