"""Dialogs to tag a file with the project's model, and to score a tagged file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from discotool.corpus.disk.paths import LongPath
from discotool.gui.widgets.fields import FormDialog, LanguageField, PathField
from discotool.project.training.tagging import TagRequest


class TagDialog(FormDialog):
    def __init__(
        self, parent: QWidget, languages: Sequence[str], start: Callable[[TagRequest], None]
    ) -> None:
        super().__init__(parent, "Tag a File", "Tag")
        self._start = start
        self.input = PathField("a DISRPT or text file", "file")
        self.language = LanguageField(languages)
        self.output = PathField("a file to write", "new")
        self.altlex = QCheckBox("Tag AltLex too")
        self.altlex.setChecked(True)
        for title, field in (
            ("File", self.input),
            ("Language", self.language),
            ("Save as", self.output),
            ("", self.altlex),
        ):
            self.form.addRow(title, field)
        self.lay_out(None)
        self.input.edit.textChanged.connect(self._suggest)
        self.say("Uses this project's model for the language. The file is not imported.")

    def submit(self) -> None:
        self._start(
            TagRequest(
                input=self.input.path,
                output=self.output.path,
                language=self.language.tag,
                altlex=self.altlex.isChecked(),
            )
        )

    def _suggest(self, text: str) -> None:
        self.language.guess_from(text)
        if (path := LongPath(text)).is_file():
            suffix = ".tok" if path.suffix.lower() == ".tok" else ".conllu"
            self.output.edit.setText(str(path.with_name(f"{path.stem}.tagged{suffix}")))


class ScoreDialog(FormDialog):
    def __init__(self, parent: QWidget, score: Callable[[Path, Path], None]) -> None:
        super().__init__(parent, "Score a File", "Score")
        self._score = score
        self.gold = PathField("the gold DISRPT file", "file")
        self.predicted = PathField("the tagged file", "file")
        self.form.addRow("Gold", self.gold)
        self.form.addRow("Predicted", self.predicted)
        self.lay_out(None)
        self.say("The connective score of the DISRPT shared task. Both files need the same tokens.")

    def submit(self) -> None:
        self._score(self.gold.path, self.predicted.path)
