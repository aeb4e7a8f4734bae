"""Which keys each action has: those declared, unless the user has chosen others."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.gui import preferences
from discotool.gui.actions.menus.window import MENUS, SPECS

_Widget = TypeVar("_Widget", bound=QWidget)
_WORKSPACE_OF = {spec.id: menu.workspace for menu in MENUS for spec in menu.specs()}


class _Changes(QObject):
    changed = Signal()


class _Follower(QObject):
    """Lives as long as its parent, and Qt then disconnects it."""

    def __init__(self, parent: QObject, update: Callable[[], object]) -> None:
        super().__init__(parent)
        self._update = update
        _changes().changed.connect(self.update)

    def update(self) -> None:
        self._update()


@cache
def _changes() -> _Changes:
    return _Changes()


def follow(owner: QObject, update: Callable[[], object]) -> None:
    """Calls `update` now, and whenever a key is rebound."""
    _Follower(owner, update).update()


def with_key(widget: _Widget, id_: str) -> _Widget:
    """Puts the action's key after the widget's text, or after a field's placeholder."""
    is_field = isinstance(widget, QLineEdit)
    title = widget.property(part := "placeholderText" if is_field else "text")
    follow(widget, lambda: widget.setProperty(part, f"{title} ({key_name(id_)})" if keys_of(id_) else title))
    return widget


def keys_of(id_: str) -> list[str]:
    return _chosen().get(id_, list(SPECS[id_].keys))


def key_names(id_: str) -> list[str]:
    names = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys_of(id_))
    return list(dict.fromkeys(name.replace("Return", "Enter") for name in names))


def key_name(id_: str) -> str:
    """Returns the action's first key, or its name in the menu if it has no key."""
    return next(iter(key_names(id_)), f"“{SPECS[id_].name}”")


def keyed(text: str) -> str:
    """Returns `text` with each action's id in braces replaced by its key."""
    return re.sub(r"\{([\w.]+)\}", lambda found: key_name(found[1]), text)


def is_changed(id_: str) -> bool:
    return id_ in _chosen()


def rebind(id_: str, keys: list[str]) -> list[str]:
    """Gives an action these keys, and returns the ids of the actions that lose one of them to it."""
    chosen, wanted = dict(_chosen()), [QKeySequence(key) for key in keys]
    here = _WORKSPACE_OF[id_]
    beside = (other for other, at in _WORKSPACE_OF.items() if other != id_ and (not here or at in ("", here)))
    left = {other: [key for key in keys_of(other) if QKeySequence(key) not in wanted] for other in beside}
    losers = {other: kept for other, kept in left.items() if kept != keys_of(other)}
    _store(chosen | losers | {id_: keys})
    return list(losers)


def reset_all() -> None:
    _store({})


def _store(chosen: dict[str, list[str]]) -> None:
    preferences.set_keys({id_: keys for id_, keys in chosen.items() if keys != list(SPECS[id_].keys)})
    _chosen.cache_clear()
    _changes().changed.emit()


@cache
def _chosen() -> dict[str, list[str]]:
    return {id_: keys for id_, keys in preferences.keys().items() if id_ in SPECS}
