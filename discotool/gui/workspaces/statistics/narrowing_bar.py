"""Chooses the documents that all the statistics are about."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from discotool.gui.widgets.basics import label, row
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.titles import talk_title
from discotool.project.documents import finding
from discotool.project.documents.narrowing import DOCUMENT, SPLIT, Narrowing, values_by_key
from discotool.project.file.opening import ProjectFile


def keys_to_compare(project: ProjectFile) -> dict[str, str]:
    """Returns the keys that have several values, by title. The team's own metadata comes first."""
    keys = [key for key, values in values_by_key(project).items() if len(values) > 1]
    return {f"By {key}": key for key in reversed(keys)}


class NarrowingBar(QWidget):
    changed = Signal()

    def __init__(self, project: ProjectFile) -> None:
        super().__init__()
        self._project = project
        self.split, self.document, self.where = (
            FilterBox(name, keyboard=True) for name in ("Split", "Document", "Metadata")
        )
        for box, width in ((self.split, 120), (self.document, 260), (self.where, 200)):
            box.setMinimumWidth(width)
            box.setStyleSheet("combobox-popup: 0")
            box.activated.connect(self.changed)
        self.setLayout(row(label("Only", "heading"), self.split, self.document, self.where, None))

    @property
    def narrowing(self) -> Narrowing:
        split, document, where = (
            box.value if box.count() else None for box in (self.split, self.document, self.where)
        )
        return Narrowing(
            split=split, documents=[document] if document else (), where=dict([where] if where else ())
        )

    def refresh(self) -> None:
        values = values_by_key(self._project)
        titles = {f"{title.id}  {talk_title(title)}": title.id for title in finding.titles(self._project)}
        facts = {
            f"{key}: {value}": (key, value)
            for key, its_values in values.items()
            if key not in (DOCUMENT, SPLIT)
            for value in its_values
        }
        for box, options in (
            (self.split, {"All splits": None, **{split: split for split in values.get(SPLIT, ())}}),
            (self.document, {"All documents": None, **titles}),
            (self.where, {"Any metadata": None, **facts}),
        ):
            box.offer(options, box.value if box.count() else None)
