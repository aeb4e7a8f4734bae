"""The declared actions as Qt's, and the menus that hold them."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from discotool.gui import preferences
from discotool.gui.actions.key_filter import KeyFilter
from discotool.gui.actions.keys import follow, keys_of
from discotool.gui.actions.menus.window import LOOKS, MENUS, SPECS
from discotool.gui.actions.spec import Menu

_CHECKABLE = {"both_sides": True, "all_links": False, "arguments": False, "train_on_bulk": False}
_MAC_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
# A key held down must not decide what nobody has read.
_UNREPEATED = (
    "accept_pair",
    "discard_pair",
    "groups.accept",
    "groups.reject",
    "groups.alone",
    "adjudicate.take",
    "adjudicate.none",
    "talk.accept",
    "talk.reject",
    "talk.take",
    "take",
)
# Actions with these needs work from anywhere in their workspace.
_ANYWHERE = ("pairs", "groups", "search", "adjudicate", "documents", "lexicon")


class _Signals(QObject):
    performed = Signal(str)


class Actions(Mapping[str, QAction]):
    def __init__(self, window: QMainWindow, perform: Callable[[str], None]) -> None:
        self._actions = {id_: QAction(spec.title, window) for id_, spec in SPECS.items()}
        self._signals = _Signals(window)
        self.performed = self._signals.performed
        self._key_filter = KeyFilter(window, self._actions.values())
        follow(window, self._bind)
        for id_, action in self._actions.items():
            # Else macOS would move entries to its own menu by guessing from their words.
            action.setMenuRole(_MAC_ROLES.get(id_, QAction.MenuRole.NoRole))
            action.setCheckable(id_ in _CHECKABLE)
            action.setChecked(_CHECKABLE.get(id_, False))
            action.setAutoRepeat(not id_.startswith(_UNREPEATED))
            action.triggered.connect(lambda _=False, id_=id_: perform(id_))
        looks = QActionGroup(window)
        for look in LOOKS:
            looks.addAction(self[f"look_{look}"]).setCheckable(True)
            self[f"look_{look}"].setChecked(look == preferences.look())
        for workspace in {menu.workspace for menu in MENUS} - {""}:
            # These keys work only while the text has the focus, so that they never take letters from a field.
            for action in self.of_the_text(workspace):
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._menus = [(menu, self._filled(window.menuBar().addMenu(menu.title), menu)) for menu in MENUS]
        self.workspace = ""

    def __getitem__(self, id_: str) -> QAction:
        return self._actions[id_]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actions)

    def __len__(self) -> int:
        return len(self._actions)

    def of_the_text(self, workspace: str) -> list[QAction]:
        specs = (spec for menu in MENUS if menu.workspace == workspace for spec in menu.specs())
        return [self[spec.id] for spec in specs if spec.needs not in _ANYWHERE]

    def context_menu(self, parent: QWidget, workspace: str) -> QMenu:
        menu = QMenu(parent)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return self._filled(menu, next(declared for declared in MENUS if declared.workspace == workspace))

    def enable(self, holding: set[str], workspace: str = "") -> None:
        for id_, action in self._actions.items():
            action.setEnabled(not SPECS[id_].needs or SPECS[id_].needs in holding)
        self.workspace = workspace
        for declared, menu in self._menus:
            shown = declared.workspace in ("", workspace)
            menu.menuAction().setVisible(shown)
            # A hidden menu would still claim its letter.
            menu.setTitle(declared.title if shown else declared.title.replace("&", ""))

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
