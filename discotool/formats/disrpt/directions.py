"""What the column `dir` of a `.rels` file says about the order of the arguments.

In most corpora, `1>2` means that Arg2 comes first. In eng.pdtb.pdtb it means that the first unit has the role
that the sense names, such as the reason or the detail. So “A, so B” is `1>2` there, although A is Arg1.
"""

import re
from collections.abc import Iterable, Sequence

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import at_level

# Added to the dialect in `Relation.rels_row` if the row's direction followed its sense.
BY_SENSE = " by sense"
# Begins a comment that discotool writes in a .conllu where the names would suggest the wrong meaning.
COMMENT = "# rels_dir = "
_MEANINGS = {True: "sense", False: "order"}
# The senses that name the role of Arg1.
_ABOUT_ARG1 = re.compile(r"\.(Arg1-as-|Precedence|Result|NegResult)[^.]*$", re.IGNORECASE)
# Of several senses, the one that is rarest in PDTB-3 gives the direction. These are its commonest, in order.
_COMMONEST = (
    "Expansion.Conjunction",
    "Contingency.Cause",
    "Comparison.Concession",
    "Expansion.Level-of-detail",
    "Temporal.Asynchronous",
    "Temporal.Synchronous",
    "Comparison.Contrast",
    "Expansion.Instantiation",
    "Contingency.Purpose",
    "Contingency.Condition",
    "Expansion.Manner",
)


def is_stated_by_sense(lines: Iterable[str]) -> bool | None:
    """Returns what a comment in a document's `lines` says, or None if there is none."""
    stated = (line.removeprefix(COMMENT).strip() for line in lines if line.startswith(COMMENT))
    return next((meaning == _MEANINGS[True] for meaning in stated), None)


def seems_by_sense(file_name: str, document: str, *, is_labelled: bool) -> bool:
    """Returns whether the names are those of eng.pdtb.pdtb. Only discotool's own files are labelled."""
    is_named_so = "eng.pdtb.pdtb_" in file_name.lower() or re.fullmatch(r"wsj_\d{4}", document) is not None
    return is_named_so and not is_labelled


def comment(by_sense: bool) -> str:
    return COMMENT + _MEANINGS[by_sense]


def came_by_sense(relations: Iterable[Relation]) -> bool:
    return any(relation.rels_row and relation.rels_row[0].endswith(BY_SENSE) for relation in relations)


def is_reversed(senses: Sequence[str], label: str, dialect: str) -> bool:
    """Returns whether a row whose direction follows its sense has `1>2` when Arg1 comes first."""
    # Before 2024, the label itself is that of the rarest sense.
    labelled = [sense for sense in senses if dialect < "2024" and at_level(sense, 2).lower() == label.lower()]
    return bool(_ABOUT_ARG1.search(max(labelled or senses, key=_rarity, default="")))


def _rarity(sense: str) -> int:
    second = at_level(sense, 2)
    return _COMMONEST.index(second) if second in _COMMONEST else len(_COMMONEST)
