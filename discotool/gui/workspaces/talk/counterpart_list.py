"""The list under a talk of its counterparts: those that differ, and the relations that have none."""

from collections.abc import Callable
from functools import partial

from discotool.corpus.relations.counterparts import Absence, Couple
from discotool.corpus.relations.translation import Translated
from discotool.gui.widgets.basics import language_name
from discotool.gui.widgets.couple_table import CoupleTable
from discotool.gui.widgets.fields import choice
from discotool.gui.workspaces.talk.controller import TalkController


def _has_none(couple: Couple) -> bool:
    return couple.absence in (Absence.NONE, Absence.NO_CONNECTIVE, Absence.NOT_LINKED)


_SHOWN: dict[str, Callable[[Couple], bool]] = {
    "Differing, or without one": lambda couple: bool(couple.differences) or _has_none(couple),
    "The sense differs": lambda couple: "sense" in couple.differences,
    "The type differs": lambda couple: "type" in couple.differences,
    "Without a counterpart": lambda couple: not couple.is_linked,
    "Unconfirmed links": lambda couple: couple.is_linked and not couple.confirmed,
    "All": lambda _: True,
}


class CounterpartList(CoupleTable):
    def __init__(self, controller: TalkController) -> None:
        super().__init__(source_first=True)
        self._controller = controller
        self._listed: object = None
        self.shown = choice({title: title for title in _SHOWN}, "Counterparts shown")
        self.opened.connect(self._open_case)

    def refresh(self, *_: object) -> None:
        cursor = self._controller.here
        couples = self._controller.linking.counterparts.couples
        wanted = couples, self.shown.currentData()
        if wanted == self._listed:
            return
        self._listed = wanted
        for side, outline in enumerate(cursor.talk_view.outlines):
            self.set_heading(2 * side, language_name(outline.language))
        texts = cursor.talk_view.outlines[0].text, cursor.talk_view.outlines[-1].text
        pairing = self._controller.linking.counterparts.pairing
        cases = [
            Translated(couple=couple, side=couple.first[0], documents=pairing, texts=texts)
            for couple in filter(_SHOWN[self.shown.currentData()], couples)
        ]
        # Both languages are put in one order by how far into its text each relation lies.
        self.fill(sorted(cases, key=lambda case: case.relation.anchor[0] / max(1, len(texts[case.side]))))

    def _open_case(self, case: Translated) -> None:
        """Opens the side that the annotator is on, if the couple has it."""
        side = self._controller.here.side
        member = case.couple.members[side]
        if member is None:
            side, member = case.couple.first
        show = partial(self._controller.show_place, case.documents[side], member.relation.anchor, member.id)
        self._controller.perform(show)
