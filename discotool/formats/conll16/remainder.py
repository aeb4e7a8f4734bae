"""discotool.json: what an export knows and the task's files have no place for."""

from dataclasses import dataclass
from pathlib import Path

from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.reviews import Covers, Review
from discotool.corpus.text.spans import Span
from discotool.corpus.text.spelling import composed
from discotool.corpus.text.splits import SPLITS
from discotool.formats.conll16 import values
from discotool.formats.conll16.values import Fields, Malformed

NAME = "discotool.json"


@dataclass(frozen=True, kw_only=True)
class Stated:
    """What the file says about one document."""

    name: str
    split: str
    reviews: list[Review]
    left_out: Span
    # Those that relations.json cannot hold, in the same form.
    relations: list[Fields]


def written(document: PublishedText, relations: list[Fields]) -> Fields:
    """Returns one document's entry."""
    return {
        "name": document.name,
        "language": document.language,
        "split": document.split,
        "sentences": [
            {"span": published.sentence.extent, "status": published.provenance, "covers": published.covers}
            for published in document.sentences
        ],
        "relations": relations,
    }


def read(path: Path) -> dict[str, Stated]:
    """Returns each document's entry by its id."""
    found = {}
    for doc_id, entry in values.read_file(path).items():
        with values.reading(str(path)):
            where = f"{path}, document {values.checked(doc_id, str, 'the id of a document')}"
        with values.reading(where):
            found[composed(doc_id)] = _stated(values.checked(entry, dict, "it"))
    return found


def _stated(entry: Fields) -> Stated:
    split = values.required(entry, "split", str)
    if split not in SPLITS:
        raise Malformed(f"the split “{split}” is not one of {', '.join(SPLITS)}.")
    reviews = []
    left_out = []
    for given in values.required(entry, "sentences", list):
        sentence = values.checked(given, dict, "each sentence")
        extent = values.piece(sentence.get("span"), "each sentence")
        try:
            provenance = Provenance(values.required(sentence, "status", str))
            covers = Covers(values.required(sentence, "covers", str))
        except ValueError:
            raise Malformed(f"the sentence at {extent[0]} has an unknown “status” or “covers”.") from None
        reviews.append(Review(*extent, provenance.status, covers))
        if provenance == Provenance.LEFT_OUT:
            left_out.append(extent)
    relations = values.optional(entry, "relations", list)
    return Stated(
        name=" ".join(values.required(entry, "name", str).split()),
        split=split,
        reviews=sorted(reviews, key=lambda review: review.start),
        left_out=tuple(sorted(left_out)),
        relations=[values.checked(relation, dict, "each relation") for relation in relations],
    )
