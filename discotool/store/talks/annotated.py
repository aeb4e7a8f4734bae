"""A document's sentences with their annotations, for export and training."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.odds import is_tentative
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Review, Status, reviews_by_sentence
from discotool.corpus.team.layers import GoldPolicy, Layer
from discotool.corpus.team.reviews import furthest
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import overlaps, parse_span, span_text
from discotool.corpus.training.examples import by_anchor, by_sentence
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, rows_at, sentences_at, to_relation
from discotool.store.lexicon.entries import load_lexicon
from discotool.store.team.layers import load_work


@dataclass(frozen=True)
class AnnotatedSentence:
    sentence: Sentence
    review: Review
    relations: list[Relation]
    # Those still undecided.
    suggestions: list[Relation]
    # Of any type, and each in one sentence only.
    anchored: list[Relation]
    anchored_suggestions: list[Relation]


def annotated(
    connection: Connection, document_id: int, annotator: int, gold: GoldPolicy, *, tentative: bool = False
) -> tuple[str, list[AnnotatedSentence]]:
    """The text and its sentences, with the gold labels and the suggestions that `annotator` left open."""
    (work,) = load_work(connection, [document_id])
    text, place = work.text, (document_id, 0, len(work.text))
    sentences = sentences_at(connection, place)
    labels = [version.relation for version in gold.labels(work)]
    relations, anchored = by_sentence(sentences, labels), by_anchor(sentences, labels)
    reviews = [reviews_by_sentence(sentences, layer.reviews) for layer in gold.layers(work) or [Layer("")]]
    decisions = rows_at(connection, t.decisions, place, annotator)
    refused = {parse_span(row.signal) for row in decisions if row.verdict != NO_COUNTERPART}
    rows = sorted(rows_at(connection, t.suggestions, place), key=lambda row: row.origin != IMPORT)
    rows = [row for row in rows if tentative or not is_tentative(row.confidence)]
    lexicon = load_lexicon(connection, work.language)
    suggested = (_suggested(row, text, lexicon) for row in rows)
    offered = [one for one in suggested if one and one.place not in refused]
    suggestions, anchored_suggestions = by_sentence(sentences, offered), by_anchor(sentences, offered)

    result = []
    for index, sentence in enumerate(sentences):
        review = furthest([own[index] for own in reviews])
        own = [relation for relation in relations[index] if relation.is_connective]
        undecided: list[Relation] = []
        for suggestion in suggestions[index] if review.status == Status.UNSEEN else ():
            if not any(overlaps(suggestion.signal, other.signal) for other in (*own, *undecided)):
                undecided.append(suggestion)
        accepted = {relation.source_line for relation in anchored[index]}
        whole = [
            one
            for one in (anchored_suggestions[index] if review.status == Status.UNSEEN else ())
            if one in undecided or not (one.signal or one.source_line in accepted)
        ]
        result.append(AnnotatedSentence(sentence, review, own, undecided, anchored[index], whole))
    return text, result


def _suggested(row: Any, text: str, lexicon: Lexicon) -> Relation | None:
    """The suggestion as it is offered, or None if a standing rule forbids it."""
    relation = to_relation(row._mapping)
    words = span_text(relation.signal, text)
    if lexicon.forbids(words):
        return None
    ranking = lexicon.ranked(words, tuple(map(tuple, row.ranking)))
    return relation if relation.senses or not ranking else replace(relation, senses=(ranking[0][0],))
