"""The import dialog, with a preview of what will be read."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap, takewhile
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from discotool.corpus.bundled import SAMPLE_DATA
from discotool.corpus.errors import DiscotoolError, Remedy, Wording, worded
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.splits import SPLITS
from discotool.gui.services.tasks import Task, Tasks, is_running
from discotool.gui.widgets.basics import button, label, named, row
from discotool.gui.widgets.fields import FormDialog, LanguageField, PathField, choice, language_in
from discotool.gui.workspaces.documents.differences import Differences
from discotool.gui.workspaces.documents.preview_panel import PreviewPanel
from discotool.gui.workspaces.documents.trust import TrustChoice
from discotool.project.file.opening import SUFFIX, ProjectFile, proposed_project
from discotool.project.importing.encodings import ENCODINGS
from discotool.project.importing.inputs import IMPORTS, ImportRequest
from discotool.project.importing.previewing import Preview, preview
from discotool.project.importing.seen_languages import seen_languages

# In sentences. The window waits for these to be read.
_CHECKED_AT_ONCE = 200
_CHOOSE_ENCODING = "Choose the encoding beside the file, and check the preview."
_CONTROLS: Wording = {
    Remedy.ALIGN: "Tick “Align sentences” to pair a text with its translation sentence by sentence.",
    Remedy.TWO_LANGUAGES: "Choose the second language beside “Translation”.",
    Remedy.ENCODING: _CHOOSE_ENCODING,
    Remedy.UNKNOWN_ENCODING: _CHOOSE_ENCODING,
    Remedy.UTF8: "Choose utf-8 beside the file.",
    Remedy.COLUMNS: "You can type the numbers of the two columns beside “Line for line”.",
    Remedy.LINKS_BASE: "Choose “From 0” or “From 1” beside the file of links.",
    Remedy.MOVE_TO_SPLIT: "Choose a split to move it.",
}


class EncodingField(QComboBox):
    """Lists the usual encodings, and lets the user type any other."""

    def __init__(self) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.setAccessibleName("Encoding")
        self.addItems([f"{name} ({known_for})" for name, (known_for, _) in ENCODINGS.items()])
        self.setMaxVisibleItems(len(ENCODINGS))

    @property
    def name(self) -> str:
        return self.currentText().partition("(")[0].strip() or "utf-8"


class ImportDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        tasks: Tasks,
        start: Callable[[ImportRequest, Path | None], None],
        *,
        new_project: bool,
        scheme: Scheme | None = None,
        open_project: ProjectFile | None = None,
    ) -> None:
        """With the `open_project`, the preview says which texts it has, and asks where they differ."""
        super().__init__(parent, "Import", "Import")
        self._tasks, self._start, self._scheme = tasks, start, scheme
        self._open_project = open_project
        self._previewing: Task | None = None
        # The preview of the present files and settings, once it is shown.
        self._found: Preview | None = None
        # The files and encodings whose languages have been proposed.
        self._looked_at: list[tuple[list[Path], str]] = []
        # Why the dialog ticked “Align sentences” for these files, if it did. It does so only once.
        self._why_aligned = ""
        # Whether the translation is a subtitle file, for which the dialog has ticked it too.
        self._has_subtitles = False
        self.source = PathField("texts, subtitles, a table, a folder or a zip", "files", "folder")
        self.target = PathField("its translation; for a table, only the language", "file", beside=self.source)
        self.source_language, self.target_language = LanguageField(), LanguageField()
        self.split = choice({"From the file's name, else train": None} | {split: split for split in SPLITS})
        self.encoding, self.target_encoding = EncodingField(), EncodingField()
        self.annotator = QLineEdit(placeholderText="You")
        self.tokenized = QCheckBox("Spaces already separate the words")
        self.trust = TrustChoice()
        self.differences = Differences()
        self.align = QCheckBox("Align sentences: the two texts do not match line for line")
        self.project = PathField("a file for the new project", "new") if new_project else None
        self.links = PathField("a file of word links (optional)", "file")
        self.links_base = choice({"Detect: from 0 or 1": None, "From 0": 0, "From 1": 1})
        self.documents = PathField("a file of document ids (optional)", "file")
        self.columns = named(QLineEdit(placeholderText="Columns, e.g. 2,3"), "Columns")
        self.columns.setMaximumWidth(130)
        self.shown = PreviewPanel()
        self.table = self.shown.table

        for title, field, language, encoding in (
            ("Text", self.source, self.source_language, self.encoding),
            ("Translation", self.target, self.target_language, self.target_encoding),
        ):
            line = row(field, language, encoding)
            line.setStretch(0, 1)
            self.form.addRow(title, line)
            field.edit.textChanged.connect(language.guess_from)
        self.form.addRow("", self.align)
        self._extras = row(self.links, self.links_base, self.documents, self.columns)
        self.form.addRow("Line for line", self._extras)
        self.form.addRow("Split", row(self.split, label("  Annotator"), self.annotator, self.tokenized))
        if self.project:
            self.project.edit.setText(str(proposed_project()))
            self.form.addRow("New project", self.project)
        self.lay_out(self.trust, self.differences, self.shown)
        if new_project:
            talk = [SAMPLE_DATA / f"talk.{language}.txt" for language in ("en", "tr")]
            self.add_button(button("Use the sample talk", lambda: self.offer(talk)))
        self.resize(1000, 700)

        self._soon = QTimer(self, singleShot=True, interval=250)
        self._soon.timeout.connect(self._preview)
        for signal in (
            self.source.edit.textChanged,
            self.target.edit.textChanged,
            self.source_language.currentTextChanged,
            self.target_language.currentTextChanged,
            self.split.currentTextChanged,
            self.encoding.currentTextChanged,
            self.target_encoding.currentTextChanged,
            self.columns.textChanged,
            self.tokenized.toggled,
            self.align.toggled,
            self.links.edit.textChanged,
            self.links_base.currentTextChanged,
            self.documents.edit.textChanged,
        ):
            signal.connect(self._start_over)
        self.anyway.toggled.connect(self._preview)
        self.differences.as_new.clicked.connect(self._preview)
        for signal in (
            self.target_language.currentTextChanged,
            self.align.toggled,
            self.target.edit.textChanged,
        ):
            signal.connect(self._offer_extras)
        self._offer_extras()
        for field in (self.source, self.target):
            field.edit.textChanged.connect(self._forget_aligning)
            field.edit.textChanged.connect(self._forget_languages)
            field.edit.textChanged.connect(self.differences.forget)
        self.target.edit.textChanged.connect(self._offer_aligning)
        self._offer_aligning("")
        self.finished.connect(self._stop_previewing)
        self.say("Choose the files to import, or drop them on a field.")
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
        is_unread = self._soon.isActive() or is_running(self._previewing)
        project = self._open_project if is_unread else None
        found = self._found or preview(request, project=project, most=_CHECKED_AT_ONCE)
        if found.questions and self.differences.taken is None:
            self._show(found)
            raise DiscotoolError("Choose whose words to keep, and then press Import.")
        if found.annotated:
            self.trust.require_choice()
        else:
            request = replace(request, as_suggestions=False)
        path = self.project.path if self.project else None
        self._start(request, path and path.with_name(path.name.removesuffix(SUFFIX) + SUFFIX))

    def refuse(self, error: DiscotoolError) -> None:
        can_align = self.align.isEnabled() and not self.align.isChecked()
        if Remedy.ALIGN in error.remedies and can_align and not self._why_aligned:
            self._why_aligned = f"{self._short(error.reason)} “Align sentences” has been ticked for you."
            self.align.setChecked(True)
            self.say(self._why_aligned)
        else:
            super().refuse(error)
            self.say(self._short(error.worded(_CONTROLS)), problem=True)

    def _short(self, message: str) -> str:
        """Returns the message without the folder of the chosen files, which their fields show."""
        if not self.source.edit.text().strip() or len(self.source.path.parts) < 3:
            return message
        return message.replace(f"{self.source.path.parent}{os.sep}", "")

    def _forget_aligning(self, *_: object) -> None:
        """Takes the dialog's own tick back, since other files may match line for line."""
        if self._why_aligned:
            self._why_aligned = ""
            self.align.setChecked(False)

    def _request(self) -> ImportRequest:
        paths, languages = self.source.paths, [self.source_language.tag]
        encoding = self.encoding.name
        if self.target.edit.text().strip():
            encoding = ",".join([*[encoding] * len(paths), self.target_encoding.name])
            paths, languages = [*paths, self.target.path], [*languages, self.target_language.tag]
        elif self.target_language.currentText().strip():
            languages.append(self.target_language.tag)
        links, documents = (
            field.path
            if len(languages) > 1 and not self.align.isChecked() and field.edit.text().strip()
            else None
            for field in (self.links, self.documents)
        )
        return ImportRequest(
            paths=paths,
            languages=languages,
            split=self.split.currentData(),
            annotator=self.annotator.text().strip() or None,
            encoding=encoding,
            tokenized=self.tokenized.isChecked(),
            as_suggestions=self.trust.suggestions.isChecked(),
            align_sentences=self.align.isChecked(),
            links=links,
            links_base=self.links_base.currentData(),
            documents=documents,
            columns=self._columns() if len(languages) > len(paths) else (),
            force=self.anyway.isChecked(),
            take=self.differences.taken,
            as_new=self.differences.as_new.isChecked(),
        )

    def _columns(self) -> list[int]:
        if not re.fullmatch(r"(\d{1,4}[\s,;]+\d{1,4})?", typed := self.columns.text().strip()):
            raise DiscotoolError("Give the numbers of the two columns, such as 2,3.")
        return list(map(int, re.findall(r"\d+", typed)))

    def _offer_aligning(self, translation: str) -> None:
        self.target_encoding.setEnabled(bool(translation.strip()))
        self.align.setEnabled(bool(translation.strip()))
        has_subtitles = translation.strip(' "').lower().endswith(IMPORTS["subtitles"].suffixes)
        if has_subtitles or self._has_subtitles or not self.align.isEnabled():
            self.align.setChecked(has_subtitles)
        self._has_subtitles = has_subtitles

    def _offer_extras(self, *_: object) -> None:
        is_line_for_line = bool(self.target_language.currentText()) and not self.align.isChecked()
        self.form.setRowVisible(self._extras, is_line_for_line)
        self.columns.setVisible(is_line_for_line and not self.target.edit.text().strip())

    def _start_over(self, *_: object) -> None:
        """Forgets the answers given so far, since they were about other files or settings."""
        self.anyway.setChecked(False)
        self.anyway.hide()
        self._stop_previewing()
        self._soon.start()

    def _sides(self) -> list[tuple[list[Path], str]]:
        """Returns the files and the encoding of the text, and of its translation if there is one."""
        fields = (self.source, self.encoding), (self.target, self.target_encoding)
        filled = takewhile(lambda side: side[0].edit.text().strip(), fields)
        return [(field.paths, encoding.name) for field, encoding in filled]

    def _forget_languages(self, *_: object) -> None:
        """A table's second language goes with the table."""
        self._looked_at = []
        if not self.target.edit.text().strip():
            self.target_language.propose(None)

    def _propose(self, sides: list[tuple[list[Path], str]], seen: list[list[str]]) -> None:
        """What a text reads as counts for more than its file's name."""
        self._looked_at = sides
        tags = seen[0] if len(seen) == 1 else [found[0] if len(found) == 1 else "" for found in seen]
        fields = [self.source_language, self.target_language]
        if len(seen) == 1 and tags[1:] and self.source_language.chosen == tags[1]:
            tags.reverse()
        for field, tag in zip(fields, tags, strict=False):
            if tag:
                field.propose(tag)
        self._preview()

    def _preview(self, *_: object) -> None:
        self._stop_previewing()
        if (sides := self._sides()) and sides != self._looked_at:
            self.say("Reading…")
            self._previewing = self._tasks.start(
                "",
                lambda _: list(starmap(seen_languages, sides)),
                partial(self._propose, sides),
                self._refuse,
            )
            return
        try:
            request = self._request()
        except DiscotoolError as error:
            self.shown.clear()
            self.say(str(error))
        else:
            self.say("Reading…")
            self._previewing = self._tasks.start(
                "",
                partial(preview, request, scheme=self._scheme, project=self._open_project),
                self._keep_and_show,
                self._refuse,
            )

    def _stop_previewing(self) -> None:
        self._soon.stop()
        self._found = None
        if self._previewing:
            self._previewing.abandon()

    def _keep_and_show(self, found: Preview) -> None:
        self._found = found
        self._show(found)

    def _show(self, found: Preview) -> None:
        is_explained = self._why_aligned and self.align.isChecked()
        self.say(f"{self._why_aligned}\n{found.summary}" if is_explained else found.summary)
        self.trust.setVisible(found.annotated)
        self.differences.ask(found.questions, is_other_version=found.is_other_version)
        notes = [self._short(worded(note, _CONTROLS)) for note in found.notes]
        self.shown.show_preview(replace(found, notes=notes))

    def _refuse(self, error: DiscotoolError) -> None:
        self.refuse(error)
        self.shown.clear()
