"""Relations beside their counterparts. A row opens its relation."""

from discotool.corpus.relations.counterparts import Couple
from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.relations.senses import short_name
from discotool.corpus.relations.translation import Translated
from discotool.corpus.text.spans import span_text
from discotool.gui.widgets.list_table import ListTable

# How many characters are shown from a relation's position onward.
_CONTEXT = 120


class CoupleTable(ListTable):
    def __init__(self) -> None:
        widths = {"Relation": 120, "Sense": 170, "Counterpart": 120, "Its sense": 170, "Link": 100}
        super().__init__(widths | {"Text": 0, "Translation": 0}, _cells)


def wording(relation: Relation, text: str) -> str:
    """Returns the connective, the inserted one in brackets, or else the type."""
    if signal := span_text(relation.signal, text):
        return signal if relation.type in (EXPLICIT, None) else f"{signal} ({relation.type})"
    return f"({'; '.join(relation.inserted)})" if relation.inserted else relation.type or ""


def link_state(couple: Couple) -> str:
    if couple.is_linked:
        return "confirmed" if couple.confirmed else "unconfirmed"
    return "confirmed" if couple.confirmed else ""


def _cells(case: Translated) -> tuple[str, ...]:
    here = _parts(case.relation, case.texts[case.side])
    there = (case.couple.absence or "", "", "")
    if case.counterpart:
        there = _parts(case.counterpart, case.texts[1 - case.side])
    return *here[:2], *there[:2], link_state(case.couple), here[2], there[2]


def _parts(relation: Relation, text: str) -> tuple[str, str, str]:
    start = relation.anchor[0]
    senses = "; ".join(map(short_name, relation.senses))
    return wording(relation, text), senses, text[start : start + _CONTEXT].partition("\n")[0]
