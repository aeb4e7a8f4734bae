"""The declared actions as Qt's, and the menus that hold them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from discotool.gui.actions.guard import Guard
from discotool.gui.actions.key_filter import KeyFilter
from discotool.gui.actions.keys import follow, keys_of
from discotool.gui.actions.menus.window import MENUS, SPECS
from discotool.gui.actions.spec import Menu, Spec


class _Signals(QObject):
    performed = Signal(str)
    held_back = Signal()


class Actions(Mapping[str, QAction]):
    def __init__(self, window: QMainWindow, perform: Callable[[str], None]) -> None:
        self._actions = {id_: QAction(spec.title, window) for id_, spec in SPECS.items()}
        self._perform = perform
        self._signals = _Signals(window)
        self.performed = self._signals.performed
        # An action was not performed, since it came before what it would decide could have been seen.
        self.held_back = self._signals.held_back
        self.guard = Guard(window)
        self._key_filter = KeyFilter(window, self._actions.values(), self.guard)
        follow(window, self._bind)
        groups = {spec.group: QActionGroup(window) for spec in SPECS.values() if spec.group}
        for spec in SPECS.values():
            action = self[spec.id]
            action.setMenuRole(spec.mac_role)
            action.setCheckable(spec.checked is not None)
            action.setChecked(bool(spec.checked))
            action.setAutoRepeat(spec.repeats)
            action.triggered.connect(lambda _=False, spec=spec: self._trigger(spec))
            if spec.group:
                groups[spec.group].addAction(action)
        for workspace in {menu.workspace for menu in MENUS} - {""}:
            # These keys work only while the text has the focus, so that they never take letters from a field.
            for action in self.of_the_text(workspace):
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._menus = [(menu, self._filled(window.menuBar().addMenu(menu.title), menu)) for menu in MENUS]
        self.workspace = ""
        self._holding: set[str] | None = None

    def __getitem__(self, id_: str) -> QAction:
        return self._actions[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def of_the_text(self, workspace: str) -> list[QAction]:
        specs = (spec for menu in MENUS if menu.workspace == workspace for spec in menu.specs())
        return [self[spec.id] for spec in specs if not spec.anywhere]

    def context_menu(self, parent: QWidget, workspace: str) -> QMenu:
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return self._filled(menu, next(declared for declared in MENUS if declared.workspace == workspace))

    def enable(self, holding: set[str], workspace: str = "") -> None:
        # This is called at every key, and going through all actions takes milliseconds.
        if (holding, workspace) == (self._holding, self.workspace):
            return
        self._holding = set(holding)
        for id_, action in self._actions.items():
            action.setEnabled(not SPECS[id_].needs or SPECS[id_].needs in holding)
        self.workspace = workspace
        for declared, menu in self._menus:
            shown = declared.workspace in ("", workspace)
            menu.menuAction().setVisible(shown)
            # A hidden menu would still claim its letter.
            menu.setTitle(declared.title if shown else declared.title.replace("&", ""))

    def decide(self, command: Callable[[], object]) -> None:
        """Runs a command that records a decision, unless that came before it could have been seen."""
        with self.guard.acting():
            if self.guard.is_too_soon():
                self.held_back.emit()
            else:
                command()

    def deciding_key(self, text: QWidget, key: str, command: Callable[[], object]) -> QAction:
        """Binds a key that is in no menu, and that works while `text` has the keyboard."""
        action = QAction(text)
        action.setShortcut(QKeySequence(key))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: self.decide(command))
        text.addAction(action)
        return action

    def _trigger(self, spec: Spec) -> None:
        if spec.decides:
            self.decide(partial(self._perform, spec.id))
            return
        with self.guard.acting():
            self._perform(spec.id)

    def _bind(self) -> None:
        for id_, action in self._actions.items():
            action.setShortcuts([QKeySequence(key) for key in keys_of(id_)])

    def _filled(self, menu: QMenu, declared: Menu) -> QMenu:
        # A menu takes keys without taking the focus.
        menu.installEventFilter(self._key_filter)
        for entry in declared.entries:
            if isinstance(entry, Menu):
                self._filled(menu.addMenu(entry.title), entry)
            elif entry:
                menu.addAction(self[entry.id])
            else:
                menu.addSeparator()
        return menu
