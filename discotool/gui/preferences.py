"""What the window remembers for this user, whatever the project."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from discotool.corpus.disk.paths import LongPath
from discotool.project.file.opening import data_folder

_MOST_RECENT = 6


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


def recent_projects() -> list[Path]:
    """Returns the recent projects that still exist, the newest first."""
    paths = map(LongPath, str(_settings().value("recent", "")).splitlines())
    return [path for path in paths if path.is_file()]


def add_recent(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *recent_projects()]))[:_MOST_RECENT]
    _settings().setValue("recent", "\n".join(map(str, paths)))


def name() -> str:
    """Returns the name that the user annotates under."""
    return str(_settings().value("name", ""))


def set_name(value: str) -> None:
    _settings().setValue("name", value)


def keys() -> dict[str, list[str]]:
    """Returns the keys that the user has changed, by the id of their action."""
    stored = _settings()
    stored.beginGroup("keys")
    return {id_: str(stored.value(id_)).splitlines() for id_ in stored.childKeys()}


def set_keys(chosen: dict[str, list[str]]) -> None:
    stored = _settings()
    stored.remove("keys")
    for id_, bound in chosen.items():
        stored.setValue(f"keys/{id_}", "\n".join(bound))


def look() -> str:
    """Returns the chosen colours: "system", "light" or "dark"."""
    chosen = str(_settings().value("look"))
    return chosen if chosen in ("light", "dark") else "system"


def set_look(value: str) -> None:
    _settings().setValue("look", value)


def geometry() -> QByteArray:
    value = _settings().value("geometry")
    return value if isinstance(value, QByteArray) else QByteArray()


def set_geometry(value: QByteArray) -> None:
    _settings().setValue("geometry", value)
