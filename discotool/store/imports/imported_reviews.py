"""Gives the unseen sentences of an import the statuses that its file states or suggests."""

import time
from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.relations.coverage import annotated_sentences
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.reviews import Covers, Review, Status, reviews_by_sentence
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Place, Span, overlaps, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import rows_at, sentences_at, to_relation, to_review
from discotool.store.journal.journal import Journal


def add_reviews(
    journal: Journal, place: Place, annotator: int, document: Document, unreached: Span
) -> tuple[int, int]:
    """Returns how many of the file's sentences stay unseen, and how many sentences there are.

    `document` has the project's offsets. It says nothing about the parts of the text in `unreached`.
    """
    connection = journal.connection
    sentences = sentences_at(connection, place)
    earlier = reviews_by_sentence(sentences, map(to_review, rows_at(connection, t.reviews, place, annotator)))
    apart = set(token_indices(unreached, [sentence.extent for sentence in sentences]))
    reached = [index for index in range(len(sentences)) if index not in apart]
    in_file = [sentences[index] for index in reached]
    if document.reviews is not None:
        given: Sequence[Review] = reviews_by_sentence(in_file, document.reviews)
    else:
        given = _assumed(journal, place, annotator, in_file, document.covers, unreached)
    unseen = [
        review for index, review in zip(reached, given, strict=True) if earlier[index].status == Status.UNSEEN
    ]
    owner = {"document_id": place[0], "annotator_id": annotator, "changed": time.time()}
    rows = [owner | vars(review) for review in unseen if review.status != Status.UNSEEN]
    journal.insert_all(t.reviews, rows)
    return len(unseen) - len(rows), len(sentences)


def _assumed(
    journal: Journal,
    place: Place,
    annotator: int,
    sentences: Sequence[Sentence],
    covers: Covers | None,
    unreached: Span,
) -> list[Review]:
    """Returns a review for each sentence of a file that does not say how far it was reviewed."""
    status = Status.REVIEWED if covers else Status.UNSEEN
    reviews = [Review(*sentence.extent, status, covers or Covers.ALTLEX) for sentence in sentences]
    if covers != Covers.ALL:
        return reviews
    # One text may have its relations in several files.
    stored = (to_relation(row._mapping) for row in rows_at(journal.connection, t.relations, place, annotator))
    inside = [relation for relation in stored if not overlaps((relation.anchor,), unreached)]
    done = annotated_sentences(tuple(sentence.extent for sentence in sentences), inside)
    return [
        review if index in done else replace(review, status=Status.UNSEEN)
        for index, review in enumerate(reviews)
    ]
