"""Puts the queue, the text and the inspector together."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.pairs.pair import Pair, QueueFilter
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.gui.actions.keys import key_name, keyed
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.services.context import Context
from discotool.gui.widgets.basics import Elided, button, column, label, language_name, row, set_role
from discotool.gui.widgets.hints import Hints
from discotool.gui.workspaces.pairs.argument_list import ArgumentList
from discotool.gui.workspaces.pairs.canvas import DEFAULT_TEXT_SIZE, Canvas
from discotool.gui.workspaces.pairs.commands import Commands
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.inspector import Inspector
from discotool.gui.workspaces.pairs.moving import Moving
from discotool.gui.workspaces.pairs.queue_panel import QueuePanel
from discotool.gui.workspaces.pairs.scroller import Scroller
from discotool.gui.workspaces.workspace import Workspace
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.pairs import browsing, curated
from discotool.project.team import guidelines

_TEXT_SIZE = "text size"
_WIDEST_PLACE = 250


class PairsWorkspace(Workspace, QSplitter):
    # A place to show in Talk, and the id of a relation there or None.
    talk_wanted = Signal(object, object, object)

    def __init__(self, context: Context) -> None:
        super().__init__()
        project, scheduler, actions = context.project, context.scheduler, context.actions
        self._project, self._scheduler, self._actions = project, scheduler, actions
        self.controller = PairsController(context)
        self.argument_list = ArgumentList(self.controller)
        self._commands = Commands(
            self.controller,
            actions["both_sides"].isChecked,
            lambda: self._scroller.require_seen(),
            self.argument_list,
        )
        self.queue = QueuePanel(self.controller, actions)
        self.canvas = Canvas(self.controller, self._commands, actions)
        self.canvas.text_size = get_setting(project, _TEXT_SIZE) or DEFAULT_TEXT_SIZE
        self._scroller: Scroller = Scroller(self.controller, self.canvas)
        self.inspector = Inspector(self.controller, self._commands, actions)
        self.inspector.sense_keys.listen_in(self.canvas)
        self._middle = QStackedWidget()
        self._middle.addWidget(self._text_view())
        self._middle.addWidget(self._empty_view())
        self._middle.setMinimumWidth(340)
        for part in (self.queue, self._middle, self.inspector):
            self.addWidget(part)
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        self.setSizes([260, 700, 350])

        self.controller.changed.connect(self._refresh)
        scheduler.changed.connect(self._refresh)
        self.inspector.finder.left.connect(self.focus_text)
        self.inspector.note.left.connect(self.focus_text)
        self.inspector.precedents.cases.opened.connect(lambda case: self.controller.reread(case.pair_id))
        self.queue.filters.left.connect(self.focus_text)
        self.controller.resume()
        self.queue.filters.recount()
        self.commands = self._by_action()
        context.feed.changed.connect(self.follow)

    def refresh(self) -> None:
        self.controller.reread()
        self.queue.filters.recount()

    def follow(self, changes: Changes) -> None:
        """Hand-outs and audits start from the queue, so it follows new and lost rows even while hidden."""
        if not changes.is_only_suggestions:
            self.controller.follow_curated_language()
        self.controller.tracker.renew_soon()
        if changes.touches(Kind.HISTORY, Kind.ANNOTATORS):
            self.inspector.precedents.forget()
        if changes.touches(Kind.GUIDELINES, Kind.SCHEME):
            self.inspector.guideline.forget()
        if changes.touches(Kind.TEXT, Kind.DOCUMENTS, Kind.MODELS):
            self.controller.arguments.forget()
        if changes.is_only_suggestions:
            self.controller.take_in_suggestions(changes.pairs)
        elif changes.touches(Kind.DOCUMENTS, Kind.TEXT) or (
            self.is_entered and not self.controller.is_performing
        ):
            if changes.is_replay and changes.pair_id:
                self.controller.return_to(changes)
            else:
                self.controller.reread(self.controller.pair_id)
            if changes.touches(Kind.DOCUMENTS, Kind.ANNOTATORS):
                self.queue.filters.recount()
        else:
            self.controller.queue.forget(changes.pairs)

    def _by_action(self) -> dict[str, Callable[[], object]]:
        filters = self.queue.filters
        of_the_view: dict[str, Callable[[], object]] = {
            "all_senses": self.inspector.sense_keys.ask,
            "find_sense": self.inspector.finder.field.setFocus,
            "note": self.inspector.note.begin,
            "arguments": partial(self.controller.perform, self._toggle_arguments),
            "open_in_talk": self._open_in_talk,
            "pin": partial(self.controller.perform, self._pin),
            "curated_language": filters.curated.showPopup,
            "both_sides": self._refresh,
            "all_links": self._refresh,
            **{f"filter_{key}": partial(filters.ask_for, key) for key in (*filters.boxes, *filters.fields)},
        }
        on_the_pair = self._commands.by_action() | Moving(self.controller).by_action()
        return of_the_view | {
            id_: partial(self.controller.perform, command) for id_, command in on_the_pair.items()
        }

    def _toggle_arguments(self) -> None:
        self.controller.show_arguments(not self.controller.arguments.is_on)
        if self.controller.arguments.is_on:
            advice = (
                "{accept_pair} now accepts the arguments shown too. {next_arguments} tries the next-best."
            )
            self.controller.said.emit(keyed(advice), False)

    def _pin(self) -> None:
        here = self.controller.here
        if mark := here.focus:
            senses = (mark.sense,) if mark.sense and mark.confirmed else ()
            arg1, arg2 = mark.arguments
            relation = Relation(mark.type, mark.span, senses, arg1=arg1, arg2=arg2)
            document_id = here.pair.sides[mark.side].document_id
            self.controller.announce(guidelines.toggle_pin(self._project, document_id, relation))

    def _open_in_talk(self) -> None:
        here = self.controller.here
        mark = here.focus
        side, piece = (mark.side, mark.span[0]) if mark else (here.side, here.selection.piece)
        place = here.pair.sides[side].document_id, *piece
        self.talk_wanted.emit(place, mark and mark.relation_id, here.pair.document_ids)

    def holding(self) -> set[str]:
        cursor = self.controller.cursor
        met = {
            "text": True,
            "pairs": True,
            "languages": not self.queue.filters.curated.isHidden(),
            "pair": cursor,
            "two sides": cursor and len(cursor.pair.sides) > 1,
            "focus": cursor and cursor.focus,
            "other senses": self.controller.other_senses,
            "tentative": cursor and cursor.next_tentative,
        }
        return {need for need, value in met.items() if value}

    def in_view(self) -> Sequence[object]:
        """Returns the pair, and all that a key could accept in it but the curator has not chosen."""
        if (cursor := self.controller.cursor) is None:
            return ()
        offered = (mark for mark in cursor.marks if not mark.confirmed and not mark.faint)
        return [
            (cursor.pair.id, cursor.pair.unread, cursor.pair.curated_language),
            *(
                (mark.side, mark.span, mark.type, mark.sense, mark.tentative, mark.dispute)
                for mark in offered
            ),
            *self.argument_list.unsaved,
            *self.controller.other_senses,
        ]

    def on_screen(self) -> list[str]:
        """The languages of the pair shown. The curated one comes first, or else the translation's."""
        if (cursor := self.controller.cursor) is None:
            return []
        languages = [side.language for side in reversed(cursor.pair.sides)]
        return sorted(languages, key=lambda language: language != cursor.pair.curated_language)

    def focus_text(self) -> None:
        (self.canvas if self.controller.cursor else self._next_step).setFocus()

    def show_from(self, pair_id: int | None) -> None:
        """After an import: goes to its first row, or with None stays put."""
        first = browsing.pairs(self._project, [pair_id])[0] if pair_id else None
        unseen = (
            QueueFilter(statuses=(Status.UNSEEN,))
            if first and first.queue_status == Status.UNSEEN
            else QueueFilter()
        )
        self.controller.set_filter(unseen if first else self.controller.queue.filter, near=pair_id)
        self.queue.filters.recount()

    def show_only(self, wanted: QueueFilter) -> None:
        """A build or an audit cannot be checked while another language is curated, so its own takes over."""
        present = self.controller.queue.filter
        language = curated.language_of_list(self._project, wanted.picked)
        if wanted != present and present.curated_language not in (None, language) and language:
            self.controller.curate(language)
        self.controller.set_filter(wanted, near=0)
        self.queue.filters.recount()

    def shut(self) -> None:
        self.inspector.note.commit()
        self.controller.close()

    def _text_view(self) -> QFrame:
        self.place, self.state = Elided(), label(role="quiet", wrap=True)
        set_role(self.place, "quiet")
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self.state.setToolTip("The pair score says how alike the two sentences are in meaning, up to 1")
        heading = row(self.place, self.state, spacing=20)
        heading.setStretch(1, 1)
        heading.setAlignment(self.place, Qt.AlignmentFlag.AlignTop)
        heading.setContentsMargins(16, 12, 16, 0)
        view = QFrame()
        view.setProperty("role", "paper")
        self._hints = Hints(self._actions, PAIRS)
        view.setLayout(column(heading, self._scroller, self.argument_list, self._hints, spacing=0))
        return view

    def _empty_view(self) -> QFrame:
        self.empty_title, self._empty_text = label(role="title"), label(role="quiet", wrap=True)
        for text in (self.empty_title, self._empty_text):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._next_step = button("", self._take_next_step, "primary")
        self._next_step.setAutoDefault(True)
        view = QFrame()
        view.setProperty("role", "paper")
        view.setLayout(
            column(
                None, self.empty_title, self._empty_text, row(None, self._next_step, None), None, margin=30
            )
        )
        return view

    def _take_next_step(self) -> None:
        if browsing.language_pairs(self._project):
            self.controller.set_filter(QueueFilter())
            self.queue.filters.recount()
        else:
            self._actions["import"].trigger()

    def resize_text(self, by: int) -> None:
        self.canvas.text_size = max(11, min(self.canvas.text_size + by, 36))
        set_setting(self._project, _TEXT_SIZE, self.canvas.text_size)
        self._refresh()

    def _refresh(self) -> None:
        cursor = self.controller.cursor
        if self._middle.currentIndex() != int(cursor is None):
            self._middle.setCurrentIndex(int(cursor is None))
            if self.isVisible():
                self.focus_text()
        self.queue.refresh()
        self._actions["arguments"].setChecked(self.controller.arguments.is_on)
        self.argument_list.refresh()
        self._scroller.refresh()
        self.inspector.refresh()
        if cursor is None:
            self._explain_emptiness()
            return
        pair = cursor.pair
        self.place.set_full_text(
            f"{'Pair' if len(pair.sides) > 1 else 'Sentence'} {pair.id}  ·  {pair.sides[0].document_name}"
        )
        self.place.fit_within(_WIDEST_PLACE)
        accepted = language_name(pair.curated_language) if pair.curated_language else "pair"
        self._hints.rename("accept_pair", f"Accept {accepted}")
        self.state.setText(self._state(pair))
        set_role(self.state, "problem" if pair.weak and pair.queue_status == Status.UNSEEN else "quiet")

    def _state(self, pair: Pair) -> str:
        language = language_name(pair.curated_language) if pair.curated_language else ""
        if not pair.curated_sides:
            return f"No {language} here, so {key_name('accept_pair')} decides nothing."
        if pair.has_dispute_to_settle:
            return "The annotators differ in this pair."
        status = pair.queue_status.capitalize() + (f" in {language}" if pair.has_evidence_side else "")
        if pair.queue_status == Status.BULK_ACCEPTED:
            return f"{status}. {key_name('accept_pair')} marks it as reviewed."
        if pair.queue_status != Status.UNSEEN:
            return f"{status}. {key_name('reopen_pair')} reopens it."
        if pair.weak:
            key = key_name("discard_pair")
            return f"Weak pair, score {pair.score:.2f}: perhaps not a translation. {key} discards it."
        if self.controller.is_check(pair.id) and not pair.stale:
            return "A random check: the quality estimate rests on these."
        if pair.stale or pair.unread:
            return (
                "Suggestions are on their way…"
                if self._scheduler.available
                else "No new suggestions for now."
            )
        return "" if pair.score is None else f"Pair score {pair.score:.2f}"

    def _explain_emptiness(self) -> None:
        if browsing.language_pairs(self._project):
            language = self.controller.queue.filter.curated_language
            pair = f"pair with {language_name(language)}" if language else "pair"
            texts = "Nothing in this list", f"No {pair} fits the filters on the left.", "Show all pairs"
        else:
            about = "Bring in parallel text, plain text, DISRPT files or a PDTB folder."
            texts = "This project is empty", about, f"Import… ({key_name('import')})"
        self.empty_title.setText(texts[0])
        self._empty_text.setText(texts[1])
        self._next_step.setText(texts[2])
