"""The talk that is open, kept current as the annotator and the models change it."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from operator import attrgetter

from PySide6.QtCore import QTimer

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import Side
from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.offers import Offer, offers_for
from discotool.corpus.relations.relation import SIGNALLED
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Piece, Span, overlaps, tidy
from discotool.gui.services.context import Context
from discotool.gui.services.model_answers import Question
from discotool.gui.widgets.selection import Selection
from discotool.gui.workspaces.controller import Controller
from discotool.gui.workspaces.talk.cursor import TalkCursor
from discotool.gui.workspaces.talk.linking import Linking
from discotool.project.documents.finding import titles
from discotool.project.file.opening import get_setting, set_setting
from discotool.project.talks import annotating, talk_views
from discotool.project.talks.talk_views import TalkView

_PLACE = "talk place"
_LOOK_AHEAD = 8


class TalkController(Controller):
    def __init__(self, context: Context) -> None:
        super().__init__(context.project)
        self.cursor: TalkCursor | None = None
        self._linking: Linking | None = None
        # The talk that was asked for, whichever side the cursor is on.
        self.chosen = 0
        self._scheduler = context.scheduler
        self._answers = context.answers
        self._shown = False
        self._remembered: object = None
        # The pairs whose new suggestions are not shown yet.
        self._suggested: set[int] = set()
        # Whether the problem in the status bar is still true. None if Talk shows no problem there.
        self._problem_holds: Callable[[], bool] | None = None
        self._pause = QTimer(self, singleShot=True, interval=300)
        self._pause.timeout.connect(self._at_rest)
        self._catch_up = QTimer(self, singleShot=True, interval=400)
        self._catch_up.timeout.connect(self.take_in_suggestions)
        self._answers.senses_arrived.connect(self._on_senses)
        self._answers.guesses_arrived.connect(self._on_guesses)

    @property
    def here(self) -> TalkCursor:
        if self.cursor is None:
            raise DiscotoolError("No talk is open.")
        return self.cursor

    @property
    def linking(self) -> Linking:
        if self._linking is None or self._linking.cursor is not self.here:
            self._linking = Linking(self, self.here)
        return self._linking

    @property
    def selected(self) -> Span:
        if span := tidy((self.here.selection.piece,), self.here.talk.text):
            return span
        raise DiscotoolError("Select some text first.")

    def perform(self, command: Callable[[], object]) -> None:
        self._clear_message()
        super().perform(command)

    def warn(self, text: str, still_holds: Callable[[], bool] = lambda: True) -> None:
        """Shows a problem until the next command, or until the models' answers end `still_holds`."""
        self.said.emit(text, True)
        self._problem_holds = still_holds

    def _complain(self, error: DiscotoolError) -> None:
        super()._complain(error)
        before = self._on_offer()
        self._problem_holds = lambda: self._on_offer() == before

    def _on_offer(self) -> object:
        """Returns what the models offer for the relation in focus, to tell when that has changed."""
        if not (self.cursor and (relation := self.cursor.relation)):
            return None
        choices = self.cursor.talk_view.argument_choices(self.cursor.side, relation)
        return relation, self.cursor.guess, self.ranking(), choices

    def _clear_message(self) -> None:
        self._problem_holds = None
        self.said.emit("", False)

    def _show_what_arrived(self) -> None:
        if self._problem_holds and not self._problem_holds():
            self._clear_message()
        self.changed.emit()

    def _after_command(self) -> None:
        if self.cursor:
            self.linking.forget_candidate()
        self._ask_for_senses()
        self._ask_for_relations()
        self._pause.start()
        self.changed.emit()

    def set_shown(self, shown: bool) -> None:
        """Reads the talk again when it comes into view, since a hidden talk is not kept current."""
        self._shown = shown
        if shown:
            self.perform(self.reread)
        elif self._problem_holds:
            self._clear_message()

    def open(self, talk_id: int, beside: Sequence[int] | None = None) -> None:
        """Opens a talk in the pairing `beside`, by default in its first. An empty `beside` opens it alone."""
        pairings = talk_views.pairings(self.project, talk_id)
        documents = tuple(beside) if beside is not None else next(iter(pairings), ())
        documents = documents if documents in pairings else (talk_id,)
        self.chosen = talk_id
        self.cursor = TalkCursor(
            TalkView(self.project, documents, self._answers.known), documents.index(talk_id)
        )

    def show_place(
        self, talk_id: int, piece: Piece, relation_id: int | None, beside: Sequence[int] | None = None
    ) -> None:
        """Focuses the relation with that id, else the very item at `piece`, else only selects the place."""
        if not (self.cursor and {talk_id, *(beside or ())}.issubset(self.cursor.talk_view.documents)):
            self.open(talk_id, beside if beside and len(beside) > 1 else None)
        cursor = self.here
        cursor.side = cursor.talk_view.documents.index(talk_id)
        item = cursor.talk_side.by_key.get(relation_id) or cursor.item_known_by(piece)
        if item and not item.faint:
            cursor.go_to(item)
        else:
            cursor.hold(None)
            cursor.select_word_at(piece[0])

    def drop_if_gone(self) -> None:
        """Closes the talk if it, or the one beside it, has been removed."""
        if self.cursor and not {title.id for title in titles(self.project)}.issuperset(
            self.cursor.talk_view.documents
        ):
            self.cursor = None

    def reread(self) -> None:
        """Reads everything again, the text and the pairing included."""
        if (cursor := self.cursor) is None:
            self._resume()
            return
        talk_id = cursor.talk_view.documents[cursor.side]
        at = cursor.selection.piece[0]
        if cursor.talk_view.two_sided and cursor.talk_view.documents not in talk_views.pairings(
            self.project, talk_id
        ):
            self.open(talk_id)
            self.here.select_word_at(at)
            return
        before = cursor.talk_view.outlines
        cursor.talk_view.read()
        for side, outline in enumerate(cursor.talk_view.outlines):
            if outline.text != before[side].text:
                selection = cursor.selections[side]
                cursor.selections[side] = Selection(cursor.word_at(side, selection.piece[0]))

    def after_edit(self, changes: Changes | None, relation_id: int | None) -> None:
        before = self.here.talk_side.by_key.get(relation_id)
        self.here.talk_view.read_relation(self.here.side, relation_id)
        self.announce(changes, self.linking.after_new_sense(before.relation) if before else "")

    def after_review(self, changes: Changes | None) -> None:
        self.here.talk_view.read_pairs(changes.pairs if changes else ())
        self.announce(changes)

    def after_recut(self, changes: Changes | None) -> None:
        self.reread()
        self.announce(changes)

    def offers(self) -> list[Offer]:
        """Returns what each digit would store."""
        if (relation := self.here.relation) is None:
            return []
        if relation.signal or relation.type in SIGNALLED:
            return [(sense, chance, "") for sense, chance in self._ranking(relation.signal)[:3]]
        return offers_for(relation, self.here.guess, self.insertions)

    def ranking(self) -> Ranking:
        """Returns all the senses that the model ranks for the relation in focus."""
        if (relation := self.here.relation) and relation.signal:
            return self._ranking(relation.signal)
        guess = self.here.guess
        return guess.senses if guess else ()

    def unread_before(self, offset: int) -> Span:
        """Takes in the newest suggestions, and returns the text before `offset` that no model has read."""
        if not self._scheduler.is_awaited:
            return ()
        unread = self.here.unread_before(offset)
        self.here.talk_view.read(self.here.talk_view.outlines)
        if unread:
            self._scheduler.offer_going_by_hand()
        return unread

    @property
    def insertions(self) -> Insertions:
        return self.here.talk_view.insertions(self.here.side)

    def close(self) -> None:
        if self._pause.isActive():
            self._remember_place()

    def _resume(self) -> None:
        known = [title.id for title in titles(self.project)]
        place = get_setting(self.project, _PLACE)
        if place and place["talk"] in known:
            self.open(place["talk"], place["documents"])
            piece = place["at"], place.get("end", place["at"])
            self.show_place(place["talk"], piece, place["relation"])
        elif known:
            self.open(known[0])

    def _remember_place(self) -> None:
        if cursor := self.cursor:
            focus = cursor.focus
            documents = cursor.talk_view.documents
            at = cursor.selection.piece[0]
            start, end = annotating.piece_of(focus) if focus else (at, at)
            place = {"talk": documents[cursor.side], "documents": list(documents), "at": start, "end": end}
            place["relation"] = focus.id if focus and focus.accepted else 0
            if place != self._remembered:
                set_setting(self.project, _PLACE, place)
                self._remembered = place

    def _at_rest(self) -> None:
        self._remember_place()
        if (cursor := self.cursor) and self._shown and cursor.outline.extents:
            first = cursor.outline.sentence_index(cursor.selection.piece[0])
            near = cursor.outline.extents[first : first + _LOOK_AHEAD]
            self._scheduler.look_ahead(cursor.talk_view.pairs_near(cursor.side, (near[0][0], near[-1][1])))

    def _ranking(self, signal: Span) -> Ranking:
        cursor = self.here
        ranked = self._answers.known.rankings(cursor.talk.id)
        return cursor.talk_view.ranking_at(cursor.side, signal) or ranked.get(signal, ())

    def _ask_for_senses(self) -> None:
        cursor = self.cursor
        if not (cursor and cursor.outline.sentences):
            return
        talk = cursor.talk
        for signal in self._signals_to_rank():
            if signal in self._answers.known.rankings(talk.id) or self._ranking(signal):
                continue
            sentence = talk.outline.sentences[talk.outline.sentence_index(signal[0][0])]
            if overlaps(signal, sentence.tokens):
                side = Side(talk.id, talk.name, talk.language, talk.text, sentence.extent, sentence.tokens)
                self._answers.ask_for_senses(side, [signal])
                return

    def _signals_to_rank(self) -> Iterator[Span]:
        """Yields the signal in focus and, for somebody who goes through the relations, the next one's.

        Senses that come after their relation is in focus make the inspector jump.
        """
        focus = self.here.focus
        if (relation := self.here.relation) and relation.signal:
            yield relation.signal
        if focus and focus.accepted:
            relations = self.here.talk.relations
            index = bisect_right(relations, focus.relation.anchor, key=attrgetter("relation.anchor"))
            for item in relations[index : index + 1]:
                # One without a sense would have all proposals worked out again when the answer comes.
                if item.relation.signal and item.relation.senses:
                    yield item.relation.signal

    def _on_senses(self, document_id: int, spans: Sequence[Span]) -> None:
        if self._shown and self.cursor and document_id in self.cursor.talk_view.documents:
            self.cursor.talk_view.read_senses(document_id, spans)
            self._ask_for_senses()
            self._show_what_arrived()

    def _ask_for_relations(self) -> None:
        cursor = self.cursor
        if (
            cursor
            and self._shown
            and (wanted := cursor.talk_view.unlearned(cursor.side, cursor.selection.piece[0]))
        ):
            self._answers.ask_for_guesses([Question(cursor.talk.id, cursor.outline, wanted)])

    def _on_guesses(self, document_id: int, places: Set[Span]) -> None:
        if self._shown and self.cursor and document_id in self.cursor.talk_view.documents:
            self.cursor.talk_view.take_in_guesses(document_id, places)
            self._show_what_arrived()

    def take_in_soon(self, ids: Collection[int]) -> None:
        """Shows the new suggestions for the pairs `ids` after a moment, so that batches come together."""
        if self._shown and self.cursor and not self.cursor.talk_view.pair_ids.isdisjoint(ids):
            self._suggested.update(ids)
            if not self._catch_up.isActive():
                self._catch_up.start()

    def take_in_suggestions(self) -> None:
        ids, self._suggested = self._suggested, set()
        if self.cursor and self._shown:
            self.cursor.talk_view.read_pairs(ids)
            self._ask_for_relations()
            self._show_what_arrived()
