"""Breaks and joins documents at the row that is open in Pairs or Talk."""

from collections.abc import Callable
from functools import partial

from discotool.gui.services.context import Context
from discotool.gui.workspaces.controller import Controller
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.project.documents import boundaries
from discotool.project.documents.boundaries import Outcome
from discotool.project.reports import Report


class Boundaries:
    def __init__(self, context: Context, pairs: PairsController, talk: TalkController) -> None:
        self._context = context
        self._pairs = pairs
        self._talk = talk
        self.commands: dict[str, Callable[[], object]] = {
            "break_document": partial(self._in_pairs, is_break=True),
            "join_document": partial(self._in_pairs, is_break=False),
            "talk.break_document": partial(self._in_talk, is_break=True),
            "talk.join_document": partial(self._in_talk, is_break=False),
        }

    def _in_pairs(self, *, is_break: bool) -> None:
        side = self._pairs.here.pair.sides[0]
        self._tell(self._pairs, self._change(side.document_id, side.extent[0], is_break=is_break))

    def _in_talk(self, *, is_break: bool) -> None:
        talk = self._talk
        here = talk.here
        shown = here.talk_view.documents
        offset = here.selection.piece[0]
        if (index := here.row_index) is not None and (
            extent := here.talk_view.rows[index].extents[here.side]
        ):
            offset = extent[0]
        outcome = self._change(here.talk.id, offset, is_break=is_break)

        def go_to_the_seam() -> None:
            document_id, start, _ = outcome.start
            talk.open(document_id, [outcome.successors.get(id_, id_) for id_ in shown])
            talk.here.hold(None)
            talk.here.select_word_at(start)

        talk.perform(go_to_the_seam)
        self._tell(talk, outcome)

    def _change(self, document_id: int, offset: int, *, is_break: bool) -> Outcome:
        project = self._context.project
        work = partial(boundaries.join_to_previous, project, document_id)
        if is_break:
            work = partial(boundaries.break_at, project, document_id, offset)
        return self._context.tasks.wait_for("Saving", work)

    def _tell(self, controller: Controller, outcome: Outcome) -> None:
        notice = self._context.notice
        if outcome.notes:
            notice.report(Report(outcome.summary, {}, outcome.notes))
        else:
            notice.drop_news()
            controller.said.emit(outcome.summary, False)
