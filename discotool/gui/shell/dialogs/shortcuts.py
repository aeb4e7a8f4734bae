"""The list of keys, in which they are changed too."""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from discotool.corpus.relations.senses import Scheme
from discotool.gui.actions import keys
from discotool.gui.actions.menus.window import MENUS, SPECS, WORKSPACES
from discotool.gui.widgets.basics import button, column, label, named, row, set_role
from discotool.gui.widgets.key_prompt import MODIFIER_KEYS

_ID = Qt.ItemDataRole.UserRole
_ABOUT = (
    "Double-click an action to give it another key. With the mouse: drag to select words, or characters "
    "within a word; double-click to mark a connective; right-click for the rest."
)


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: str, scheme: Scheme) -> None:
        super().__init__(parent)
        self._scheme = scheme
        self.setWindowTitle(f"Keys in {WORKSPACES[workspace]}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._listening = False
        self.search = named(QLineEdit(placeholderText="Find an action or a key"), "Find")
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setIndentation(12)
        self.tree.setAccessibleName("Actions and their keys")
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.tree.installEventFilter(self)
        self.tree.itemActivated.connect(self._listen)
        self._rows: dict[str, QTreeWidgetItem] = {}
        for menu in sorted(
            (m for m in MENUS if m.workspace in ("", workspace)), key=lambda m: not m.workspace
        ):
            heading = QTreeWidgetItem(self.tree, [menu.name])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setFont(0, _bold(self, True))
            for spec in menu.specs():
                self._rows[spec.id] = QTreeWidgetItem(heading, [spec.name])
                self._rows[spec.id].setData(0, _ID, spec.id)
        self.tree.expandAll()
        self.message = label(_ABOUT, "quiet", wrap=True)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        buttons = row(
            button("Change the key", self._listen),
            button("No key", lambda: self._bind([])),
            button("Default", lambda: self._bind(list(SPECS[self._chosen].keys) if self._chosen else [])),
            button("All defaults", keys.reset_all),
            None,
            button("Close", self.accept),
        )
        self.setLayout(column(self.search, self.tree, self.message, buttons, margin=16, spacing=10))
        self.resize(700, min(760, parent.screen().availableSize().height() - 70))
        keys.follow(self, self._show_keys)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if watched is self.search and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            self.tree.setFocus()
            return True
        if self._listening and event.key() not in MODIFIER_KEYS:
            self._take(event)
            return True
        return False

    @property
    def _chosen(self) -> str | None:
        item = self.tree.currentItem()
        return item.data(0, _ID) if item else None

    def _listen(self, *_: object) -> None:
        if self._chosen:
            self._listening = True
            self.tree.setFocus()
            self._say(f"Press the new key for {SPECS[self._chosen].name}. Esc leaves it as it is.", "warning")

    def _take(self, event: QKeyEvent) -> None:
        modifiers, key = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier, Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            self._say(_ABOUT)
        else:
            # A sign such as ? has its Shift in it already.
            if 0x20 < key < Qt.Key.Key_Escape and not chr(key).isalnum():
                modifiers &= ~Qt.KeyboardModifier.ShiftModifier
            key = Qt.Key.Key_Tab if key == Qt.Key.Key_Backtab else key
            self._bind([QKeySequence(QKeyCombination(modifiers, key)).toString()])
        self._listening = False

    def _bind(self, wanted: list[str]) -> None:
        if (id_ := self._chosen) is None:
            return
        if sense := keys.sense_in_the_way(id_, wanted, self._scheme):
            self._say(
                f"That is the key of the sense {sense}. Choose another, or change it in Edit > Sense Scheme.",
                "warning",
            )
            return
        losers = ", ".join(SPECS[other].name for other in keys.rebind(id_, wanted))
        now = f"{SPECS[id_].name} now has {' or '.join(f'“{k}”' for k in keys.key_names(id_)) or 'no key'}."
        if losers:
            self._say(f"{now} That key was taken from {losers}.", "warning")
        else:
            self._say(now)

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        set_role(self.message, role or "quiet")

    def _show_keys(self) -> None:
        for id_, item in self._rows.items():
            item.setText(1, "   or   ".join(keys.key_names(id_)))
            item.setFont(1, _bold(self, keys.is_changed(id_)))

    def _filter(self, typed: str) -> None:
        for id_, item in reversed(self._rows.items()):
            is_its_key = typed.strip().casefold() in map(str.casefold, keys.key_names(id_))
            item.setHidden(not (is_its_key or SPECS[id_].matches(typed)))
            if not item.isHidden():
                self.tree.setCurrentItem(item)
        in_use = [item.parent() for item in self._rows.values() if not item.isHidden()]
        for heading in filter(None, map(self.tree.topLevelItem, range(self.tree.topLevelItemCount()))):
            heading.setHidden(heading not in in_use)


def _bold(widget: QWidget, bold: bool) -> QFont:
    font = widget.font()
    font.setBold(bold)
    return font
