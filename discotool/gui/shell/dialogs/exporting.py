"""The export dialog."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.text.splits import SPLITS
from discotool.gui.widgets.basics import language_name
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.exporting import DIALECTS, EXPORTS, ExportRequest
from discotool.project.file.annotators import is_blind
from discotool.project.file.opening import ProjectFile, get_setting, set_setting

# These take all languages at once.
_FOR_READERS = "html", "bilingual", "release"
_WITHOUT_ARGUMENTS = "links", "tmx"
_LAST_FORMAT = "export format"


class ExportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        languages: Sequence[str],
        start: Callable[[ExportRequest], None],
        reached: Goal | None = None,
    ) -> None:
        """If a goal was `reached`, the dialog offers the language and subset that its estimate covers."""
        super().__init__(parent, "Export", "Export")
        self._project, self._start = project, start
        self._with_unread = bool(reached and not reached.picked)
        self.format = choice({kind.title: kind.id for kind in EXPORTS.values()})
        self.format.setCurrentIndex(max(0, self.format.findData(get_setting(project, _LAST_FORMAT))))
        self.language = choice({language_name(tag): tag for tag in languages})
        self.language.setCurrentIndex(max(0, self.language.findData(reached and reached.language)))
        self.languages = choice({"All": None} | {language_name(tag): tag for tag in languages})
        self.notes = QCheckBox("With the annotators' notes")
        self.subset = choice(
            {
                "Curated: what you have reviewed": "curated",
                "Suggested: all that is not discarded": "suggested",
            }
        )
        self.split = choice({"All": None} | {split: split for split in SPLITS})
        self.dialect = choice({year: year for year in reversed(DIALECTS)})
        self.altlex = QCheckBox("Tag AltLex as connectives too")
        self.altlex.setChecked(True)
        self.guess = QCheckBox("Guess missing arguments, marked as the model's")
        self.guess.setToolTip("The model reads the text for this, so the export takes longer.")
        self.folder = PathField("a folder to export to", "folder")
        self.file = PathField("a file to export to", "new")
        for title, field in (
            ("Format", self.format),
            ("Language", self.language),
            ("Languages", self.languages),
            ("Subset", self.subset),
            ("Split", self.split),
            ("DISRPT year", self.dialect),
            ("", self.altlex),
            ("", self.guess),
            ("", self.notes),
            ("Folder", self.folder),
            ("File", self.file),
        ):
            self.form.addRow(title, field)
        self.lay_out(None)
        self.format.currentIndexChanged.connect(self._adapt)
        self._adapt()

    def submit(self) -> None:
        kind = self.format.currentData()
        language = None
        if kind != "jsonl":
            language = (self.languages if kind in _FOR_READERS else self.language).currentData()
        request = ExportRequest(
            output=(self.folder if EXPORTS[kind].exports_folder else self.file).path,
            format=kind,
            language=language,
            subset=self.subset.currentData(),
            dialect=self.dialect.currentData(),
            altlex=kind != "disrpt" or self.altlex.isChecked(),
            split=self.split.currentData(),
            notes=self.notes.isChecked(),
            guess_arguments=self._can_guess(kind) and self.guess.isChecked(),
            stop_at_errors=True,
        )
        self._start(request)
        # A full disk must not be reported twice.
        with suppress(DiscotoolError):
            set_setting(self._project, _LAST_FORMAT, kind)

    def _can_guess(self, kind: str) -> bool:
        return kind not in _WITHOUT_ARGUMENTS and not is_blind(self._project)

    def _adapt(self) -> None:
        kind = self.format.currentData()
        for fields, shown in (
            ((self.language,), kind not in ("jsonl", *_FOR_READERS)),
            ((self.languages,), kind in _FOR_READERS),
            ((self.subset,), kind != "jsonl"),
            ((self.dialect,), kind in ("disrpt", "release")),
            ((self.altlex,), kind == "disrpt"),
            ((self.guess,), self._can_guess(kind)),
            ((self.notes,), kind in ("html", "release")),
            ((self.folder,), EXPORTS[kind].exports_folder),
            ((self.file,), not EXPORTS[kind].exports_folder),
        ):
            for field in fields:
                self.form.setRowVisible(field, shown)
        self.subset.setCurrentIndex(int(kind == "tmx" or self._with_unread))
        path = self._project.path.resolve()
        self.folder.edit.setText(str(path.with_name(f"{path.stem}-{kind}")))
        name = f"{path.stem}{'-bilingual.xlsx' if kind == 'bilingual' else f'.{kind}'}"
        self.file.edit.setText(str(path.with_name(name)))
        self.say(EXPORTS[kind].output)
