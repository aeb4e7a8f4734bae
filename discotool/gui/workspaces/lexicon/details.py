"""One connective: its rule, senses, translations and examples."""

from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from discotool.corpus.lexicon.usage import Usage
from discotool.corpus.relations.senses import short_name
from discotool.corpus.text.direction import isolated
from discotool.gui.actions.keys import with_key
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.basics import button, column, label, language_name, let_shrink, row
from discotool.gui.widgets.precedents import CaseLines
from discotool.gui.widgets.sense_finder import SenseFinder
from discotool.gui.widgets.text_block import one_line
from discotool.project.file.opening import ProjectFile
from discotool.project.lexicon import usage
from discotool.project.reports import counted

_EXAMPLES, _MOST_LINES, _MOST_VARIANTS = 8, 6, 10


class Details(QScrollArea):
    def __init__(self, project: ProjectFile, actions: Actions) -> None:
        super().__init__(widgetResizable=True)
        self._project = project
        self.title, self.use = let_shrink(label(role="title")), label(role="quiet", wrap=True)
        self.never = with_key(QCheckBox("Never propose it"), "lexicon.never")
        self.never.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.never.clicked.connect(actions["lexicon.never"].trigger)
        self.default = label(wrap=True)
        self._lift = with_key(button("Lift", actions["lexicon.lift"].trigger, focus=False), "lexicon.lift")
        self.finder = SenseFinder("lexicon.sense", folded=True, purpose="Choose a default sense")
        self.finder.list.setFixedHeight(170)
        self.variants = label(wrap=True)
        join = with_key(button("Join to…", actions["lexicon.join"].trigger, focus=False), "lexicon.join")
        self._part = with_key(button("Part…", actions["lexicon.part"].trigger, focus=False), "lexicon.part")
        variants = column(label("Variants", "heading"), self.variants, row(join, self._part, None), spacing=4)
        self.senses = label(wrap=True)
        self.translations = label(wrap=True)
        self.examples = CaseLines(_EXAMPLES)
        self._sections = [
            (label(title, "heading"), part)
            for title, part in (
                ("Senses", self.senses),
                ("Translations", self.translations),
                ("Examples", self.examples),
            )
        ]
        rule = row(self.default, self._lift)
        rule.setStretch(0, 1)
        parts = (column(*section, spacing=2) for section in self._sections)
        self._content = QWidget()
        self._content.setLayout(
            column(
                self.title,
                self.use,
                self.never,
                rule,
                self.finder,
                variants,
                *parts,
                None,
                margin=14,
                spacing=10,
            )
        )
        self.setWidget(self._content)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(360)

    def show_usage(self, language: str, connective: Usage | None) -> None:
        self._content.setVisible(connective is not None)
        if connective is None:
            return
        entry = connective.entry
        self.title.setText(one_line(entry.text)[:60])
        notes = _share(connective), _source(connective), *usage.overruled_notes(connective)
        self.use.setText(" ".join(filter(None, notes)))
        self.never.setChecked(entry.never)
        self.default.setText(f"Default sense: {short_name(entry.default_sense or '')}")
        for part in (self.default, self._lift):
            part.setVisible(entry.default_sense is not None)
        self.variants.setText(_variants(connective))
        self._part.setVisible(bool(connective.variants))
        lines = [
            f"{short_name(s)}  {connective.senses[s] or ''}" for s in connective.all_senses[:_MOST_LINES]
        ]
        self.senses.setText("\n".join(lines))
        by_language = defaultdict(list)
        for (other, words), count in connective.translations.most_common():
            by_language[other].append(f"{isolated(one_line(words))} {count:,}")
        self.translations.setText(
            "\n".join(
                f"{language_name(tag)}: {', '.join(counts[:_MOST_LINES])}"
                for tag, counts in by_language.items()
            )
        )
        cases = usage.precedents(self._project, language, entry.text, most=_EXAMPLES).cases
        self.examples.show_cases(cases)
        for section, shown in zip(self._sections, (lines, by_language, cases), strict=True):
            for widget in section:
                widget.setVisible(bool(shown))


def _share(connective: Usage) -> str:
    if not connective.occurrences:
        return "It does not occur in a reviewed sentence yet."
    uses = counted(connective.occurrences, "use")
    return f"A connective in {connective.reviewed:,} of its {uses} in reviewed sentences."


def _variants(connective: Usage) -> str:
    commonest = connective.variants.most_common(_MOST_VARIANTS)
    names = [f"{isolated(one_line(text))} {count or ''}".rstrip() for text, count in commonest]
    if more := len(connective.variants) - len(commonest):
        names.append(f"and {more:,} more")
    return ", ".join(names) or "None yet."


def _source(connective: Usage) -> str:
    if not connective.from_files:
        return ""
    entry = connective.from_files[0]
    return f"From a lexicon file: {', '.join(filter(None, (entry.word, entry.category)))}."
