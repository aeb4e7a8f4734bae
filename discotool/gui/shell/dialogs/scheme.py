"""The editor of the project's sense scheme."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QLineEdit, QTableWidgetItem, QWidget

from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import Scheme, SenseEntry, presets
from discotool.gui.actions.keys import require_free_of_actions
from discotool.gui.widgets.basics import Table, button, row
from discotool.gui.widgets.fields import FormDialog, choice
from discotool.project.file.schemes import read_scheme

_HEADERS = ("Sense", "Definition", "Aliases", "DISRPT label", "Key")
_WAS = Qt.ItemDataRole.UserRole
_CONVENTIONS: dict[str, object] = {
    "By language: inside Arg2 in Chinese, outside elsewhere": None,
    "Inside Arg2": True,
    "Outside both arguments": False,
}


class SchemeDialog(FormDialog):
    def __init__(self, parent: QWidget, scheme: Scheme, keep: Callable[[Scheme], None]) -> None:
        super().__init__(parent, "Sense Scheme", "Use this scheme")
        self._keep = keep
        self.preset = choice({"This project's scheme": None} | {name: name for name in presets()})
        self.convention = choice(_CONVENTIONS)
        self.connectives = QLineEdit(
            placeholderText="Further words to offer for implicit relations, separated by semicolons"
        )
        self.table = Table(1)
        self.table.setEditTriggers(Table.EditTrigger.AllEditTriggers ^ Table.EditTrigger.CurrentChanged)
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectItems)
        self.form.addRow(
            "Start from", row(self.preset, button("Import Options.cfg…", self._ask_for_file), None)
        )
        self.form.addRow("The connective is", self.convention)
        self.form.addRow("Connectives to insert", self.connectives)
        changes = row(button("Add a sense", self._add), button("Remove the sense", self._remove), None)
        self.lay_out(self.table, changes)
        self.resize(1060, 660)
        self.preset.activated.connect(lambda: self._load(presets().get(self.preset.currentData(), scheme)))
        self._load(scheme)

    def load_file(self, path: Path) -> None:
        try:
            self._load(read_scheme(path))
        except DiscotoolError as error:
            self.say(str(error), problem=True)

    def submit(self) -> None:
        # Ends the editing of a cell.
        self.table.setFocus()
        scheme = self._base.with_entries(list(self._entries()))
        require_free_of_actions(scheme)
        inside = list(_CONVENTIONS.values())[self.convention.currentIndex()]
        connectives = _parts(self.connectives.text())
        self._keep(
            replace(
                scheme, connective_inside=None if inside is None else bool(inside), connectives=connectives
            )
        )

    def _load(self, scheme: Scheme) -> None:
        self._base = scheme
        self.table.fill(
            _HEADERS,
            [[e.sense, e.definition, "; ".join(e.aliases), e.label, e.key] for e in scheme.entries()],
        )
        for y, sense in enumerate(scheme.definitions):
            if cell := self.table.item(y, 0):
                cell.setData(_WAS, sense)
        for number, width in ((0, 350), (2, 170)):
            self.table.horizontalHeader().setSectionResizeMode(number, QHeaderView.ResizeMode.Interactive)
            self.table.setColumnWidth(number, width)
        self.convention.setCurrentIndex(list(_CONVENTIONS.values()).index(scheme.connective_inside))
        self.connectives.setText("; ".join(scheme.connectives))
        self.say(
            "Write a sense with dots between its levels. An alias is another name for a sense: relations "
            "that have it get that sense. Senses that are not listed are kept, and reported as problems. "
            "A sense without a DISRPT label takes its parent's. A key is written as “Shift+D”, or as “Z D” "
            "for Z and then D. It is the same for the whole team. A sense without one is given a free key."
        )

    def _entries(self) -> Iterator[SenseEntry]:
        """A renamed sense keeps its old name as an alias, so that relations and models follow."""
        rows = [[self.table.item(y, x) for x in range(len(_HEADERS))] for y in range(self.table.rowCount())]
        spelled = {
            name.lower()
            for cells in rows
            for cell in (cells[0], cells[2])
            if cell
            for name in _parts(cell.text())
        }
        for cells in rows:
            sense, definition, aliases, label, key = (cell.text().strip() if cell else "" for cell in cells)
            if sense or definition or aliases:
                was = cells[0].data(_WAS) if cells[0] else None
                renamed = (was,) if was and was.lower() not in spelled else ()
                yield SenseEntry(sense, definition, (*_parts(aliases), *renamed), label, key)

    def _add(self) -> None:
        y = self.table.currentRow() + 1 or self.table.rowCount()
        above = self.table.item(y - 1, 0)
        cell = QTableWidgetItem(
            above.text().rpartition(".")[0] + "." if above and "." in above.text() else ""
        )
        self.table.insertRow(y)
        self.table.setItem(y, 0, cell)
        self.table.setCurrentItem(cell)
        self.table.editItem(cell)

    def _remove(self) -> None:
        self.table.removeRow(self.table.currentRow())

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "The PDTB Annotator's Options.cfg")[0]:
            self.load_file(LongPath(name))


def _parts(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.replace("；", ";").split(";"))))
