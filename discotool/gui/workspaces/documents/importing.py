"""The import dialog, with a preview of what will be read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.documents import SPLITS
from discotool.gui.services.tasks import Task, Tasks
from discotool.gui.widgets.basics import Table, label, language_name, row
from discotool.gui.widgets.fields import FormDialog, LanguageField, PathField, choice, language_in
from discotool.gui.widgets.text_block import one_line
from discotool.gui.workspaces.documents.trust import TrustChoice
from discotool.project.documents.importing import Preview, preview
from discotool.project.documents.inputs import IMPORTS, ImportRequest
from discotool.project.file.opening import SUFFIX, unused_name

_ENCODINGS = ("utf-8", "utf-16", "gb18030", "big5", "cp1250", "cp1251", "cp1252", "cp1254", "cp1256")


class ImportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        tasks: Tasks,
        start: Callable[[ImportRequest, Path | None], None],
        *,
        new_project: bool,
    ) -> None:
        super().__init__(parent, "Import", "Import")
        self._tasks, self._start = tasks, start
        self._previewing: Task | None = None
        self.source = PathField(
            "a text, table, TMX, subtitles, DISRPT files or a PDTB folder", "files", "folder"
        )
        self.target = PathField("its translation; for a table or TMX, choose only the language", "file")
        self.source_language, self.target_language = LanguageField(), LanguageField()
        self.split = choice({"By name, else train": None} | {split: split for split in SPLITS})
        self.encoding = choice({name: name for name in _ENCODINGS})
        self.encoding.setEditable(True)
        self.annotator = QLineEdit(placeholderText="You")
        self.tokenized = QCheckBox("Spaces already separate the words")
        self.trust = TrustChoice()
        self.align = QCheckBox("Align sentences: the two texts do not match line for line")
        self.project = PathField("a file for the new project", "new") if new_project else None
        self.links = PathField("a file of word links (optional)", "file")
        self.links_base = choice({"Counted from 0 or 1": None, "From 0": 0, "From 1": 1})
        self.documents = PathField("a file of document ids (optional)", "file")
        self.table = Table(0, 1)

        for title, field, language in (
            ("Text", self.source, self.source_language),
            ("Translation", self.target, self.target_language),
        ):
            line = row(field, language)
            line.setStretch(0, 1)
            self.form.addRow(title, line)
            field.edit.textChanged.connect(language.guess_from)
        self.form.addRow("", self.align)
        self._extras = row(self.links, self.links_base, self.documents)
        self.form.addRow("Line for line", self._extras)
        self.form.addRow(
            "Split", row(self.split, label("  Encoding"), self.encoding, label("  Annotator"), self.annotator)
        )
        self.form.addRow("", self.tokenized)
        if self.project:
            documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
            folder = Path(documents) if Path(documents).is_dir() else Path.home()
            self.project.edit.setText(str(unused_name(folder, "corpus")))
            self.form.addRow("New project", self.project)
        self.lay_out(self.trust, self.table)
        self.resize(940, 660)

        self._soon = QTimer(self, singleShot=True, interval=250)
        self._soon.timeout.connect(self._preview)
        for signal in (
            self.source.edit.textChanged,
            self.target.edit.textChanged,
            self.source_language.currentTextChanged,
            self.target_language.currentTextChanged,
            self.split.currentTextChanged,
            self.encoding.currentTextChanged,
            self.tokenized.toggled,
            self.align.toggled,
            self.links.edit.textChanged,
            self.links_base.currentTextChanged,
            self.documents.edit.textChanged,
        ):
            signal.connect(self._start_over)
        self.anyway.toggled.connect(self._preview)
        self.target_language.currentTextChanged.connect(
            lambda tag: self.form.setRowVisible(self._extras, bool(tag))
        )
        self.form.setRowVisible(self._extras, False)
        self.target.edit.textChanged.connect(self._offer_aligning)
        self._offer_aligning("")
        self.finished.connect(self._stop_previewing)
        self.say("Choose what to import. A preview appears here.")
        self.source.setFocus()

    def offer(self, paths: Sequence[Path]) -> None:
        """Two files that are named after different languages are taken for a text and its translation."""
        tags = [language_in(str(path)) for path in paths]
        if len(paths) == 2 and all(tags) and tags[0] != tags[1]:
            source, target = sorted(paths, key=lambda path: language_in(str(path)) != "en")
            self.target.paths, paths = [target], [source]
        self.source.paths = list(paths)

    def submit(self) -> None:
        request = self._request()
        # What the preview can catch is mended here, with the dialog still open.
        if preview(request).annotated:
            self.trust.require_choice()
        else:
            request = replace(request, as_suggestions=False)
        path = self.project.path if self.project else None
        self._start(request, path and path.with_name(path.name.removesuffix(SUFFIX) + SUFFIX))

    def _request(self) -> ImportRequest:
        paths, languages = self.source.paths, [self.source_language.tag]
        if self.target.edit.text().strip():
            paths, languages = [*paths, self.target.path], [*languages, self.target_language.tag]
        elif self.target_language.currentText().strip():
            languages.append(self.target_language.tag)
        links, documents = (
            field.path if len(languages) > 1 and field.edit.text().strip() else None
            for field in (self.links, self.documents)
        )
        return ImportRequest(
            paths,
            languages,
            split=self.split.currentData(),
            annotator=self.annotator.text().strip() or None,
            encoding=self.encoding.currentText(),
            tokenized=self.tokenized.isChecked(),
            as_suggestions=self.trust.suggestions.isChecked(),
            align_sentences=self.align.isChecked(),
            links=links,
            links_base=self.links_base.currentData(),
            documents=documents,
            force=self.anyway.isChecked(),
        )

    def _offer_aligning(self, translation: str) -> None:
        self.align.setEnabled(bool(translation.strip()))
        if not self.align.isEnabled() or translation.strip(' "').lower().endswith(
            IMPORTS["subtitles"].suffixes
        ):
            self.align.setChecked(self.align.isEnabled())

    def _start_over(self, *_: object) -> None:
        """What was said to be right anyway was another file, or another language."""
        self.anyway.setChecked(False)
        self.anyway.hide()
        self._soon.start()

    def _preview(self, *_: object) -> None:
        self._stop_previewing()
        try:
            request = self._request()
        except DiscotoolError as error:
            self.table.fill([], [])
            self.say(str(error))
        else:
            self._previewing = self._tasks.start("", lambda _: preview(request), self._show, self._refuse)

    def _stop_previewing(self) -> None:
        self._soon.stop()
        if self._previewing:
            self._previewing.abandon()

    def _show(self, found: Preview) -> None:
        self.say(found.summary)
        self.trust.setVisible(found.annotated)
        headers = [language_name(tag) for tag in found.languages] or ["Sentence", "Annotated connectives"]
        self.table.fill(headers, [[one_line(cell[:300]) for cell in cells] for cells in found.rows])

    def _refuse(self, error: DiscotoolError) -> None:
        self.refuse(error)
        self.table.fill([], [])
