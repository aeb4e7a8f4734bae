"""Which keys each action has: those declared, unless the user has chosen others."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.sense_keys import LEADER, STROKES, SenseKey
from discotool.corpus.relations.senses import Scheme
from discotool.gui import preferences
from discotool.gui.actions.menus.groups import GROUPS
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.actions.menus.window import MENUS, SPECS, WORKSPACES

_Widget = TypeVar("_Widget", bound=QWidget)
_WORKSPACE_OF = {spec.id: menu.workspace for menu in MENUS for spec in menu.specs()}
# The actions whose keys work where those of the senses do.
_BESIDE_SENSES = [id_ for id_, workspace in _WORKSPACE_OF.items() if workspace in ("", PAIRS, TALK, GROUPS)]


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


def working_keys(scheme: Scheme) -> dict[str, SenseKey]:
    """Returns the senses' keys. One that this user has given to an action works only after the leader."""
    taken = {key for id_ in _BESIDE_SENSES for key in keys_of(id_)}
    return {
        sense: replace(key, is_direct=False) if key.stroke in taken else key
        for sense, key in scheme.sense_keys.items()
    }


def sense_key_name(key: SenseKey) -> str:
    stroke = QKeySequence(key.stroke).toString(QKeySequence.SequenceFormat.NativeText)
    return stroke if key.is_direct else f"{key_name('talk.all_senses')} {stroke}"


def require_free_of_actions(scheme: Scheme) -> None:
    """Refuses a scheme that gives a sense the default key of an action."""
    declared = {key: id_ for id_ in _BESIDE_SENSES for key in SPECS[id_].keys}
    used = {key.stroke for key in scheme.sense_keys.values() if key.is_direct}
    for sense, key in scheme.sense_keys.items():
        if key.is_direct and (id_ := declared.get(key.stroke)):
            free = ", ".join(stroke for stroke in STROKES if stroke not in declared and stroke not in used)
            raise DiscotoolError(
                f"{key} cannot be the key of {sense}, since it is that of “{SPECS[id_].name}” in "
                f"{WORKSPACES.get(_WORKSPACE_OF[id_], 'every workspace')}. Write “{LEADER} {key}”"
                + (f", or take one of {free}." if free else ".")
            )


def sense_in_the_way(id_: str, keys: list[str], scheme: Scheme) -> str | None:
    """Returns the sense that would lose its key if the action got `keys`."""
    direct = {key.stroke: sense for sense, key in scheme.sense_keys.items() if key.is_direct}
    return next((direct[key] for key in keys if key in direct and id_ in _BESIDE_SENSES), None)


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
