"""The export dialog."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QWidget

from discotool.gui.dialogs.fields import FormDialog, PathField, choice
from discotool.gui.widgets import language_name
from discotool.project.exporting import DIALECTS, ExportRequest
from discotool.project.opening import ProjectFile

_ABOUT = {
    "disrpt": "A .tok and a .conllu file for each split. Files of the same name are replaced.",
    "links": "One line of zero-based i-j links for each pair with this language, and a file of their words.",
}


class ExportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        db: ProjectFile,
        languages: Sequence[str],
        start: Callable[[ExportRequest], None],
    ) -> None:
        super().__init__(parent, "Export", "Export")
        self._project, self._start = db.path.resolve(), start
        self.format = choice({"DISRPT (.tok and .conllu)": "disrpt", "Word links": "links"})
        self.language = choice({language_name(tag): tag for tag in languages})
        self.subset = choice(
            {
                "Curated: reviewed sentences only": "curated",
                "Suggested: all that are not discarded": "suggested",
            }
        )
        self.dialect = choice({year: year for year in reversed(DIALECTS)})
        self.altlex = QCheckBox("Tag AltLex as connectives too")
        self.altlex.setChecked(True)
        self.folder, self.file = (
            PathField("a folder to export to", "folder"),
            PathField("a file to export to", "new"),
        )
        self.folder.edit.setText(str(self._project.with_name(f"{self._project.stem}-disrpt")))
        self.file.edit.setText(str(self._project.with_suffix(".links")))
        for title, field in (
            ("Format", self.format),
            ("Language", self.language),
            ("Sentences", self.subset),
            ("Dialect", self.dialect),
            ("", self.altlex),
            ("Folder", self.folder),
            ("File", self.file),
        ):
            self.form.addRow(title, field)
        self.lay_out(None)
        self.format.currentIndexChanged.connect(self._adapt)
        self._adapt()

    def submit(self) -> None:
        kind = self.format.currentData()
        output = (self.file if kind == "links" else self.folder).path
        language, subset, dialect = (box.currentData() for box in (self.language, self.subset, self.dialect))
        self._start(ExportRequest(output, kind, language, subset, dialect, self.altlex.isChecked()))

    def _adapt(self) -> None:
        links = self.format.currentData() == "links"
        for field in (self.dialect, self.altlex, self.folder):
            self.form.setRowVisible(field, not links)
        self.form.setRowVisible(self.file, links)
        self.say(_ABOUT[self.format.currentData()])
