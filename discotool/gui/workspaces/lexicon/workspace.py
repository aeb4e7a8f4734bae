"""Puts a language's list of connectives beside the one in focus."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFileDialog, QFrame, QLineEdit, QSplitter

from discotool.corpus.changes import Changes
from discotool.corpus.disk.paths import LongPath
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.lexicon.entries import Entry
from discotool.corpus.lexicon.usage import Usage
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.relations.senses import brief_name
from discotool.corpus.text.direction import isolated
from discotool.corpus.text.spelling import typed_key
from discotool.corpus.text.variants import spelled
from discotool.gui.actions.keys import with_key
from discotool.gui.actions.menus.lexicon import LEXICON
from discotool.gui.services.context import Context
from discotool.gui.services.tasks import Task
from discotool.gui.widgets.basics import button, column, label, language_name, row
from discotool.gui.widgets.filter_box import FilterBox
from discotool.gui.widgets.hints import Hints
from discotool.gui.widgets.list_table import ListTable
from discotool.gui.widgets.notice import LAST_COMMAND
from discotool.gui.widgets.saving import ask_where
from discotool.gui.widgets.table_export import Cells
from discotool.gui.workspaces.lexicon.chooser import Chooser
from discotool.gui.workspaces.lexicon.details import Details
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.file.opening import languages
from discotool.project.file.schemes import project_scheme
from discotool.project.lexicon import editing, usage
from discotool.project.pairs import browsing
from discotool.project.reports import Report, counted

_COLUMNS = {
    "Connective": 130,
    "Variants": 0,
    "Labelled": 72,
    "Suggested": 82,
    "As connective": 104,
    "Senses": 0,
    "Translations": 0,
    "Rule": 150,
}
_DIMLEX = {"DiMLex XML (*.xml)": ".xml"}
_COUNTING = "Counting connectives"


class LexiconWorkspace(Workspace, QSplitter):
    changed = Signal()
    said = Signal(str, bool)
    pair_wanted = Signal(int)
    queue_wanted = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self._project, self._tasks, self._notice = context.project, context.tasks, context.notice
        self._all: list[Usage] = []
        self._counting: Task | None = None
        self.current: Usage | None = None
        self.language = FilterBox("Language")
        self.language.setMinimumWidth(150)
        self.filter = with_key(QLineEdit(placeholderText="Find or add a connective"), "lexicon.filter")
        self.filter.setClearButtonEnabled(True)
        self.table, self.total = ListTable(_COLUMNS, _cells), label(role="quiet")
        self.table.addActions(context.actions.of_the_text(LEXICON))
        self.details = Details(self._project, context.actions)
        files = (
            button(title, context.actions[f"lexicon.{id_}"].trigger, focus=False)
            for id_, title in (("read", "Read DiMLex…"), ("write", "Write DiMLex…"))
        )
        bar, view = row(self.language, self.filter, self.total, *files, margin=10), QFrame()
        bar.setStretch(1, 1)
        view.setLayout(column(bar, self.table, Hints(context.actions, LEXICON), spacing=0))
        self.addWidget(view)
        self.addWidget(self.details)
        self.setStretchFactor(0, 1)
        self.setSizes([900, 400])

        self.language.activated.connect(self._turn)
        self.filter.textChanged.connect(self._list)
        self.filter.returnPressed.connect(self.focus_text)
        escape = QShortcut(Qt.Key.Key_Escape, self.filter, context=Qt.ShortcutContext.WidgetShortcut)
        escape.activated.connect(self.filter.clear)
        escape.activated.connect(self.focus_text)
        self.table.opened.connect(self._show)
        self.details.finder.chosen.connect(lambda sense: self._perform(partial(self._set_rule, sense=sense)))
        self.details.finder.left.connect(self.focus_text)
        self.details.examples.opened.connect(lambda case: self.pair_wanted.emit(case.pair_id))
        self._later = QTimer(self, singleShot=True, interval=3000)
        self._later.timeout.connect(self.refresh)
        by_action: dict[str, Callable[[], object]] = {
            "never": lambda: self._set_rule(never=not self._entry.never),
            "sense": self.details.finder.field.setFocus,
            "lift": self._set_rule,
            "join": self._ask_to_join,
            "part": self._ask_to_part,
            "queue": self._open_cases,
            "filter": self._begin_filtering,
            "language": self.language.showPopup,
            "read": self._ask_to_read,
            "write": self._ask_to_write,
            "forget": lambda: self._saved(partial(editing.forget_files, self._project, self._language)),
        }
        self.commands = {
            f"lexicon.{id_}": partial(self._perform, command) for id_, command in by_action.items()
        }
        context.feed.changed.connect(self.follow)

    def follow(self, changes: Changes) -> None:
        if self.is_entered and changes.is_only_suggestions and not self._later.isActive():
            self._later.start()
        super().follow(changes)

    def refresh(self) -> None:
        present = languages(self._project)
        chosen = self.language.value if self.language.values else None
        self.language.offer({language_name(tag): tag for tag in present}, chosen)
        self.details.finder.set_scheme(project_scheme(self._project))
        self._stop_counting()
        if present:
            work = partial(usage.connectives, self._project, self.language.value)
            self._notice.withdraw(_COUNTING)
            failed = partial(self._notice.fail_while, _COUNTING)
            self._counting = self._tasks.start(_COUNTING, work, self._counted, failed)
        else:
            self._counted([])

    def leave(self) -> None:
        super().leave()
        self._stop_counting()

    def _stop_counting(self) -> None:
        self._later.stop()
        if self._counting:
            self._counting.abandon()

    def holding(self) -> set[str]:
        met = {
            "lexicon": True,
            "connective": self.current,
            "variants": self.current and self.current.variants,
            "rule": self.current and self.current.entry.has_rule,
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        return [(self.language.value, self.current.entry.key)] if self.current else []

    def on_screen(self) -> list[str]:
        return [self.language.value] if self.language.values else []

    def focus_text(self) -> None:
        self.table.setFocus()

    def read_file(self, path: Path) -> None:
        work = partial(editing.read_file, self._project, self._language, path)
        self._notice.report(self._tasks.wait_for("Reading the lexicon", work))

    def _turn(self) -> None:
        # A rule must not land on a word of the language that was left.
        self.current = None
        self._counted([])
        self.refresh()

    def _counted(self, found: list[Usage]) -> None:
        """Rows keep their places, so that the one under the keyboard does not jump after a rule."""
        places = (
            {connective.entry.key: number for number, connective in enumerate(self._all)}
            if self.isVisible()
            else {}
        )
        self._all = sorted(found, key=lambda connective: places.get(connective.entry.key, len(places)))
        self._list()

    def _list(self) -> None:
        typed = typed_key(self.filter.text(), self.language.value if self.language.values else "")
        kept = self.current and self.current.entry.key
        rows = [connective for connective in self._all if any(typed in key for key in connective.keys)]
        if spelled(self.filter.text()) and self.language.values:
            # Words that the list lacks can have a rule too. What was typed comes first either way.
            head = usage.head(self._project, self.language.value, self.filter.text())
            first = next((found for found in self._all if found.entry.key == head.key), Usage(head))
            rows = [first, *(connective for connective in rows if connective is not first)]
        known = {connective.entry.key for connective in self._all}
        self.total.setText(counted(sum(connective.entry.key in known for connective in rows), "connective"))
        self.table.fill(rows)
        same = (
            connective for connective in rows if connective.entry.key == kept and not self.filter.hasFocus()
        )
        self._show(next(same, rows[0] if rows else None))

    def _show(self, connective: Usage | None) -> None:
        self.current = connective
        self.table.point_at(connective)
        self.details.show_usage(self.language.value if connective else "", connective)
        self.changed.emit()

    def _perform(self, command: Callable[[], object]) -> None:
        self._notice.withdraw(LAST_COMMAND)
        try:
            command()
        except DiscotoolError as error:
            self._notice.fail_while(LAST_COMMAND, error)
        self._show(self.current)

    def _set_rule(self, *, never: bool = False, sense: str | None = None) -> None:
        entry = self._entry
        self._saved(
            partial(editing.set_rule, self._project, self._language, entry.text, never=never, sense=sense)
        )
        # The next key acts on the new rule, even before the counts are back.
        if self.current:
            self.current.entry = replace(entry, never=never, default_sense=sense)

    def _saved(self, work: Callable[[], Report]) -> None:
        report = self._tasks.wait_for("Saving", work)
        self.said.emit(". ".join([report.summary, *report.warnings]), False)

    def _ask_to_join(self) -> None:
        variant = self._entry
        others = {
            connective.entry.text: connective.labelled + connective.suggested
            for connective in self._all
            if connective.entry.key != variant.key
        }
        question = f"Which connective is “{isolated(variant.text)}” a variant of?"
        chooser = Chooser(self, "Join", question, others)
        chooser.chosen.connect(lambda words: self._perform(partial(self._join, variant.text, words)))
        chooser.open()

    def _join(self, variant: str, words: str) -> None:
        self._saved(partial(editing.join, self._project, self._language, variant, words))
        # The row in focus is gone, so the next key must act on the connective that took it in.
        head = usage.head(self._project, self._language, words)
        self.current = next((found for found in self._all if found.entry.key == head.key), Usage(head))
        self.current.entry = head
        if head.key != (key := typed_key(variant, self._language)):
            self._counted([found for found in self._all if found.entry.key != key])

    def _ask_to_part(self) -> None:
        question = f"Which variant of “{isolated(self._entry.text)}” is a connective in its own right?"
        variants = dict(self.current.variants.most_common()) if self.current else {}
        chooser = Chooser(self, "Part", question, variants)
        chooser.chosen.connect(lambda words: self._perform(partial(self._part, words)))
        chooser.open()

    def _part(self, variant: str) -> None:
        self._saved(partial(editing.part, self._project, self._language, variant))

    def _open_cases(self) -> None:
        only = browsing.only_pair_with(self._project, self._language)
        self.queue_wanted.emit(QueueFilter(languages=only, connective=self._entry.text))

    def _begin_filtering(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def _ask_to_read(self) -> None:
        title = f"A DiMLex Lexicon of {language_name(self._language)}"
        if name := QFileDialog.getOpenFileName(self, title, filter=";;".join([*_DIMLEX, "All files (*)"]))[0]:
            self.read_file(LongPath(name))

    def _ask_to_write(self) -> None:
        if path := ask_where(self, "Write the Lexicon", f"{self._language}-lexicon.xml", _DIMLEX):
            work = partial(editing.write_file, self._project, self._language, path)
            self._tasks.start("Writing the lexicon", work, self._notice.report, self._notice.fail)

    @property
    def _language(self) -> str:
        if not self.language.values:
            raise DiscotoolError("The project holds no text yet. Import some first.")
        return self.language.value

    @property
    def _entry(self) -> Entry:
        if self.current is None:
            raise DiscotoolError("No connective is in focus.")
        return self.current.entry


def _cells(connective: Usage) -> Cells:
    default = connective.entry.default_sense
    senses = dict.fromkeys(map(brief_name, connective.all_senses))
    return (
        connective.entry.text,
        ", ".join(text for text, _ in connective.variants.most_common(4)),
        connective.labelled or "",
        connective.suggested or "",
        "" if connective.share is None else f"{connective.share:.0%}",
        ", ".join(senses),
        ", ".join(words for (_, words), _ in connective.translations.most_common(4)),
        f"{brief_name(default)} by default" if default else usage.rule_text(connective.entry),
    )
