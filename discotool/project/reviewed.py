"""The sentences that curators have decided, as the models see them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from discotool.corpus.documents import SPLITS, Status
from discotool.corpus.examples import Example, sentence_labels
from discotool.corpus.progress import Progress
from discotool.corpus.spans import Span
from discotool.project.opening import ProjectFile
from discotool.store import documents


@dataclass(frozen=True)
class Reviewed:
    document_id: int
    split: str
    status: Status
    tokens: Span
    example: Example


def reviewed_sentences(
    db: ProjectFile,
    language: str,
    statuses: Collection[Status],
    progress: Progress,
    splits: Collection[str] = SPLITS,
) -> Iterator[Reviewed]:
    with db.read() as connection:
        headings = [h for h in documents.headings(connection, language, worked_on=True) if h.split in splits]
    for done, heading in enumerate(headings):
        progress("Collecting reviewed sentences", done, len(headings))
        with db.read() as connection:
            text, sentences = documents.annotated(connection, heading.id, db.annotator)
        for one in (one for one in sentences if one.review.status in statuses):
            labels = sentence_labels(text, one.sentence, one.relations)
            example = Example(one.sentence.words(text), language, labels, one.review.covers)
            yield Reviewed(heading.id, heading.split, one.review.status, one.sentence.tokens, example)
