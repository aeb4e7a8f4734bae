"""The export dialog, in which AG and PJ are subsets like the others."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtWidgets import QCheckBox, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.recipes import METHODS, method_of
from discotool.corpus.text.splits import SPLITS
from discotool.gui.shell.dialogs.recipe import RecipePanel
from discotool.gui.widgets.accessibility import name_fields
from discotool.gui.widgets.basics import column, language_name, row
from discotool.gui.widgets.fields import FormDialog, PathField, choice
from discotool.project.exporting import DIALECTS, EXPORTS, ExportRequest
from discotool.project.file.annotators import is_blind
from discotool.project.file.opening import ProjectFile, get_setting, set_setting

# These take all languages at once.
_FOR_READERS = "html", "bilingual", "release"
_WITHOUT_ARGUMENTS = "links", "tmx"
_LAST_FORMAT = "export format"
_LAST_BUILD = "export build"
_SUBSETS = {
    "Curated: what you have reviewed": "curated",
    "Suggested: all that is not discarded": "suggested",
}
# JSON lines have every sentence with all that is known about it, unless a recipe picks some.
_JSONL_SUBSETS = {"Everything": None}
_BUILDS = {"AG: pairs whose connectives all agree": "ag", "PJ: pairs with a projection": "pj"}
_OF_A_BUILD = {
    "jsonl": "The recipe's sentences with all that is known about them, with one document per line.",
    "release": "A folder to publish: DISRPT, PDTB and JSON lines by split, the page, checksums and a card.",
}
_NARROW, _WIDE = 600, 1140


class ExportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        project: ProjectFile,
        languages: Sequence[str],
        start: Callable[[ExportRequest], None],
        recipe: RecipePanel,
        reached: Goal | None = None,
    ) -> None:
        """If a goal was `reached`, the dialog offers the language and subset that its estimate covers."""
        super().__init__(parent, "Export", "Export")
        self._project = project
        self._start = start
        self.recipe = recipe
        self._with_unread = bool(reached and not reached.picked)
        method, language = get_setting(project, _LAST_BUILD) or ("", None)
        if reached:
            method = method_of(reached.picked)
            language = reached.language
        self.format = choice({kind.title: kind.id for kind in EXPORTS.values()})
        self.format.setCurrentIndex(max(0, self.format.findData(get_setting(project, _LAST_FORMAT))))
        self.language = choice({language_name(tag): tag for tag in languages})
        self.language.setCurrentIndex(max(0, self.language.findData(language)))
        self.languages = choice({"All": None} | {language_name(tag): tag for tag in languages})
        self.notes = QCheckBox("With the annotators' notes")
        self.subset = choice({**_SUBSETS, **_BUILDS})
        self.subset.setCurrentIndex(max(0, self.subset.findData(method)))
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
            ("Subset", self.subset),
            ("Language", self.language),
            ("Languages", self.languages),
            ("Split", self.split),
            ("DISRPT year", self.dialect),
            ("", self.altlex),
            ("", self.guess),
            ("", self.notes),
            ("Folder", self.folder),
            ("File", self.file),
        ):
            self.form.addRow(title, field)
        sides = row(column(self.form, self.message, None, spacing=12), recipe, spacing=24)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.setLayout(column(sides, self._buttons, margin=18, spacing=12))
        name_fields(self)
        self._proposed_paths = {self.folder: "", self.file: ""}
        self._follow_the_format()
        self.format.currentIndexChanged.connect(self._follow_the_format)
        self.subset.currentIndexChanged.connect(self._adapt)
        self.language.currentIndexChanged.connect(self._adapt)
        recipe.sent.connect(self._close_after_sending)
        self.finished.connect(recipe.stop)

    @property
    def _method(self) -> str:
        subset = self.subset.currentData()
        return subset if subset in METHODS else ""

    def submit(self) -> None:
        kind = self.format.currentData()
        language = None
        if self._method:
            language = self.language.currentData()
        elif kind != "jsonl":
            language = (self.languages if kind in _FOR_READERS else self.language).currentData()
        request = ExportRequest(
            output=(self.folder if EXPORTS[kind].exports_folder else self.file).path,
            format=kind,
            language=language,
            subset=self.subset.currentData(),
            recipe=self.recipe.recipe,
            # If the steps on screen are not finished, the export builds the corpus itself.
            built=self.recipe.built,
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
        self._remember_the_build()

    def _close_after_sending(self) -> None:
        self._remember_the_build()
        self.reject()

    def _remember_the_build(self) -> None:
        build = [self._method, self.language.currentData()] if self._method else None
        with suppress(DiscotoolError):
            if build:
                self.recipe.remember()
            set_setting(self._project, _LAST_BUILD, build)

    def _can_guess(self, kind: str) -> bool:
        return kind not in _WITHOUT_ARGUMENTS and not is_blind(self._project)

    def _follow_the_format(self) -> None:
        """Offers the format's subsets, with its usual one chosen unless AG or PJ is."""
        kind = self.format.currentData()
        chosen = self._method or ("suggested" if kind == "tmx" or self._with_unread else "curated")
        self.subset.blockSignals(True)
        self.subset.clear()
        for title, subset in {**(_JSONL_SUBSETS if kind == "jsonl" else _SUBSETS), **_BUILDS}.items():
            self.subset.addItem(title, subset)
        self.subset.setCurrentIndex(max(0, self.subset.findData(chosen)))
        self.subset.blockSignals(False)
        self._proposed_paths = {field: field.edit.text() for field in self._proposed_paths}
        self._adapt()

    def _adapt(self) -> None:
        kind = self.format.currentData()
        method = self._method
        for field, shown in (
            (self.language, bool(method) or kind not in ("jsonl", *_FOR_READERS)),
            (self.languages, not method and kind in _FOR_READERS),
            (self.dialect, kind in ("disrpt", "release")),
            (self.altlex, kind == "disrpt"),
            (self.guess, self._can_guess(kind)),
            (self.notes, kind in ("html", "release")),
            (self.folder, EXPORTS[kind].exports_folder),
            (self.file, not EXPORTS[kind].exports_folder),
        ):
            self.form.setRowVisible(field, shown)
        self._propose_paths(kind)
        self.say(_OF_A_BUILD[kind] if method and kind in _OF_A_BUILD else EXPORTS[kind].output)
        had_recipe = self.minimumWidth() == _WIDE
        self.recipe.show_corpus(method, self.language.currentData() or "any language")
        if had_recipe != bool(method):
            self._fit(_WIDE if method else _NARROW)

    def _propose_paths(self, kind: str) -> None:
        """A path that the user has typed for this format stays."""
        path = self._project.path.resolve()
        stem = f"{path.stem}-{self._method}-{self.language.currentData()}" if self._method else path.stem
        names = {
            self.folder: f"{stem}-{kind}",
            self.file: f"{stem}-bilingual.xlsx" if kind == "bilingual" else f"{stem}.{kind}",
        }
        for field, name in names.items():
            if field.edit.text() == self._proposed_paths[field]:
                self._proposed_paths[field] = str(path.with_name(name))
                field.edit.setText(self._proposed_paths[field])

    def _fit(self, width: int) -> None:
        """Grows or shrinks about its middle, so that it stays on the screen."""
        middle = self.frameGeometry().center()
        self.setMinimumWidth(width)
        if not self.isVisible():
            return
        if layout := self.layout():
            layout.activate()
        self.resize(width, self.heightForWidth(width))
        frame = self.frameGeometry()
        frame.moveCenter(middle)
        room = self.screen().availableGeometry()
        left = max(room.left(), min(frame.left(), room.right() - frame.width()))
        top = max(room.top(), min(frame.top(), room.bottom() - frame.height()))
        self.move(left, top)
