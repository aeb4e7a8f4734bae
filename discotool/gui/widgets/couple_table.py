"""Relations beside their counterparts. A row opens its relation."""

from functools import partial

from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.relations.translation import Translated
from discotool.corpus.text.spans import span_text
from discotool.gui.widgets.list_table import ListTable

# How many characters are shown from a relation's position onward.
_CONTEXT = 120


class CoupleTable(ListTable):
    def __init__(self, *, source_first: bool = False) -> None:
        """The side that a case is read from is on the left, unless the source always is."""
        widths = {"Relation": 110, "Sense": 170, "Counterpart": 110, "Its sense": 170, "Link": 100}
        super().__init__(widths | {"Text": 0, "Translation": 0}, partial(_cells, source_first=source_first))


def _cells(case: Translated, *, source_first: bool) -> tuple[str, ...]:
    left = 0 if source_first else case.side
    here, there = _parts(case, left), _parts(case, 1 - left)
    state = "unconfirmed" if case.couple.is_linked else ""
    return *here[:2], *there[:2], "confirmed" if case.couple.confirmed else state, here[2], there[2]


def _parts(case: Translated, side: int) -> tuple[str, str, str]:
    """Returns how one side's relation is expressed, its senses, and the text at its place."""
    member = case.couple.members[side]
    if member is None:
        return case.couple.absence or "", "", ""
    relation = member.relation
    text = case.texts[side]
    start = relation.anchor[0]
    senses = "; ".join(map(short_name, relation.senses))
    return _wording(relation, text), senses, text[start : start + _CONTEXT].partition("\n")[0]


def _wording(relation: Relation, text: str) -> str:
    """Returns the connective, the inserted one in brackets, or else the type."""
    if signal := span_text(relation.signal, text):
        return signal if relation.type in (EXPLICIT, None) else f"{signal} ({relation.type})"
    return f"({'; '.join(relation.inserted)})" if relation.inserted else relation.type or ""
