"""The sentences and relations that curators have decided, as the models see them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from discotool.corpus.progress import Progress
from discotool.corpus.relations.passages import RelationExample, relation_examples
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span
from discotool.corpus.text.splits import SPLITS
from discotool.corpus.training.examples import Example, sentence_labels
from discotool.models.jobs import Dataset
from discotool.project.file.opening import ProjectFile
from discotool.store.core.rows import Place
from discotool.store.documents import documents
from discotool.store.documents.documents import Heading
from discotool.store.talks.annotated import AnnotatedSentence, annotated


@dataclass(frozen=True)
class Reviewed:
    document_id: int
    status: Status
    tokens: Span
    example: Example

    @property
    def place(self) -> Place:
        return self.document_id, self.tokens[0][0], self.tokens[-1][1]


@dataclass(frozen=True)
class ReviewedDocument:
    heading: Heading
    language: str
    text: str
    annotated: Sequence[AnnotatedSentence]

    def sentences(self, statuses: Collection[Status]) -> list[Reviewed]:
        return [
            Reviewed(
                self.heading.id, sentence.review.status, sentence.sentence.tokens, self._example(sentence)
            )
            for sentence in self.annotated
            if sentence.review.status in statuses
        ]

    def dataset(self, *statuses: Status) -> Dataset:
        """Returns the sentences with these statuses, and every finished relation, reviewed or not."""
        examples = [sentence.example for sentence in self.sentences(statuses)]
        return Dataset(examples, self._relation_examples() if Status.REVIEWED in statuses else [])

    def _example(self, reviewed: AnnotatedSentence) -> Example:
        labels = sentence_labels(self.text, reviewed.sentence, reviewed.relations)
        return Example(reviewed.sentence.words(self.text), self.language, labels, reviewed.review.covers)

    def _relation_examples(self) -> list[RelationExample]:
        kept = (reviewed for reviewed in self.annotated if reviewed.review.status != Status.DISCARDED)
        relations = [relation for reviewed in kept for relation in reviewed.anchored if not relation.lacks]
        if not relations:
            return []
        outline = Outline(self.text, self.language, [reviewed.sentence for reviewed in self.annotated])

        def is_complete(offset: int) -> bool:
            review = self.annotated[outline.sentence_index(offset)].review
            return (review.status, review.covers) == (Status.REVIEWED, Covers.ALL)

        return list(relation_examples(outline, relations, is_complete))


def reviewed_documents(
    project: ProjectFile,
    language: str,
    gold: GoldPolicy,
    progress: Progress,
    splits: Collection[str] = SPLITS,
) -> Iterator[ReviewedDocument]:
    with project.store.read() as connection:
        headings = [h for h in documents.headings(connection, language, worked_on=True) if h.split in splits]
    for done, heading in enumerate(headings):
        progress("Collecting reviewed sentences", done, len(headings))
        with project.store.read() as connection:
            text, sentences = annotated(connection, heading.id, project.store.annotator, gold)
        yield ReviewedDocument(heading, language, text, sentences)


def reviewed_sentences(
    project: ProjectFile, language: str, statuses: Collection[Status], prefer: str | None, progress: Progress
) -> Iterator[Reviewed]:
    for document in reviewed_documents(project, language, GoldPolicy(prefer), progress):
        yield from document.sentences(statuses)
