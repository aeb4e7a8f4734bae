"""The tables of the Statistics workspace, for the gold or for one annotator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations import tallies
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status, review_over
from discotool.corpus.relations.tallies import LEFT_IMPLICIT, NOT_LINKED, AnnotatedText, Tally
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer
from discotool.corpus.text.spans import Span, clipped, tidy, token_range
from discotool.project.documents.narrowing import groups
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing
from discotool.store.documents import documents
from discotool.store.pairs.loading import pairs_at
from discotool.store.team.annotators import assignments, whole_documents

_BATCH = 200


@dataclass(frozen=True)
class Survey:
    """The annotations that the tables are computed from, read once."""

    project: ProjectFile
    works: list[DocumentAnnotations]
    # The sentence extents, by document id.
    sentences: dict[int, Span]
    # The ids of the documents to count, or None for all.
    within: set[int] | None = None

    @property
    def counted(self) -> list[DocumentAnnotations]:
        return [annotations for annotations in self.works if self._counts(annotations.id)]

    def compared(self, layer: str, key: str, level: int) -> Tally:
        apart = groups(self.project, key, self.within)
        return tallies.compared(
            {value: replace(self, within=ids).annotated(layer) for value, ids in apart.items()}, level
        )

    def annotated(self, layer: str, language: str = "") -> list[AnnotatedText]:
        return [
            AnnotatedText(
                annotations.text,
                [start for start, _ in self.sentences[annotations.id]],
                _relations(annotations, layer),
            )
            for annotations in self.counted
            if language in ("", annotations.language)
        ]

    def disputes(self, language: str = "") -> int:
        """Counts the open disputes, which the gold leaves out."""
        return sum(
            len(annotations.gold()[1])
            for annotations in self.counted
            if language in ("", annotations.language)
        )

    def translations(self, layer: str, source: str, target: str, progress: Progress = silent) -> Tally:
        return tallies.translations(self._counterparts(layer, source, target, progress))

    def progress(self, *, by_document: bool) -> Tally:
        with self.project.store.read() as connection:
            handed = assignments(connection)
            ids = {id_ for _, id_ in handed} - set(self.sentences)
            sentences = self.sentences | documents.sentence_extents(connection, ids)
            names = documents.names(connection)
        layers = {
            (name, annotations.id): layer
            for annotations in self.works
            for name, layer in annotations.layers.items()
            if name != GOLD
        }
        counts: dict[tuple[str, ...], list[int]] = {}
        for name, id_ in sorted(
            key for key in {*layers, *handed} if self._counts(key[1]) and key[1] in names
        ):
            done = _progress(layers.get((name, id_), Layer(name)), sentences[id_])
            key: tuple[str, ...] = (name,)
            if by_document:
                key = f"{name}: {names[id_]}", "yes" if handed.get((name, id_)) else "", str(id_)
            counts[key] = [a + b for a, b in zip(counts.get(key, [0] * len(done)), done, strict=True)]
        first = ["Annotator and document", "Blind"] if by_document else ["Annotator"]
        header = [*first, "Reviewed", "To review", "Relations", "Unfinished", "Unsure"]
        return Tally(header, [[*key[:2], *done] for key, done in counts.items()], ("Reviewed", "To review"))

    def _counts(self, document_id: int) -> bool:
        return self.within is None or document_id in self.within

    def _counterparts(
        self, layer: str, source: str, target: str, progress: Progress
    ) -> Iterator[tuple[str, str]]:
        """Yields each connective with its translation, from aligned pairs reviewed on both sides."""
        works = {
            annotations.id: annotations
            for annotations in self.works
            if annotations.language in (source, target)
        }
        relations = {
            id_: [r for r in _relations(annotations, layer) if r.is_connective]
            for id_, annotations in works.items()
        }
        with self.project.store.read() as connection:
            ids = pairs_at(connection, whole_documents(connection, (id_ for id_ in works if relations[id_])))
        for start in range(0, len(ids), _BATCH):
            progress("Reading the pairs", start, len(ids))
            for pair in browsing.pairs(self.project, ids[start : start + _BATCH]):
                tags = [side.language for side in pair.sides]
                if (
                    not pair.aligned
                    or sorted(tags) != sorted((source, target))
                    or not any(self._counts(side.document_id) for side in pair.sides)
                    or not all(
                        side.document_id in works and _is_reviewed(side, works[side.document_id], layer)
                        for side in pair.sides
                    )
                ):
                    continue
                sides = tuple(
                    _showing(n, side, relations[side.document_id]) for n, side in enumerate(pair.sides)
                )
                yield from _answers(replace(pair, sides=sides), tags.index(source))


def survey(project: ProjectFile, progress: Progress = silent) -> Survey:
    works = annotated_documents(project, progress)
    with project.store.read() as connection:
        return Survey(
            project, works, documents.sentence_extents(connection, [annotations.id for annotations in works])
        )


def _relations(annotations: DocumentAnnotations, layer: str) -> list[Relation]:
    versions = (
        annotations.gold()[0] if layer == GOLD else annotations.layers.get(layer, Layer(layer)).versions
    )
    return [version.relation for version in versions]


def _is_reviewed(side: Side, annotations: DocumentAnnotations, layer: str) -> bool:
    reviews = (
        annotations.reviews for name, annotations in annotations.layers.items() if layer in (GOLD, name)
    )
    return any(review_over(side.extent, side.tokens, of_layer).status.curated for of_layer in reviews)


def _answers(pair: Pair, source: int) -> Iterator[tuple[str, str]]:
    original = pair.sides[source]
    translation = pair.sides[1 - source]
    both = [(match.on(source), match.on(1 - source)) for match in match_pair(pair)]
    # If the translation has an unlinked connective, the aligner may just have missed the link.
    has_loose = any(mark is None and found and found.span not in translation.alone for mark, found in both)
    for mark, found in both:
        if mark and found:
            yield (
                tallies.connective_name(mark.span, original.text),
                tallies.connective_name(found.span, translation.text),
            )
        elif mark:
            unknown = has_loose and mark.span not in original.alone
            yield tallies.connective_name(mark.span, original.text), NOT_LINKED if unknown else LEFT_IMPLICIT


def _showing(number: int, side: Side, relations: Sequence[Relation]) -> Side:
    spans = dict.fromkeys(tidy(clipped(relation.signal, side.extent), side.text) for relation in relations)
    return replace(
        side,
        accepted=tuple(Mark(side=number, span=span, state=State.ACCEPTED) for span in spans if span),
        status=Status.REVIEWED,
    )


def _progress(layer: Layer, sentences: Span) -> list[int]:
    done = len(
        {
            index
            for review in layer.reviews
            for index in range(*token_range((review.start, review.end), sentences))
        }
    )
    relations = layer.relations
    return [
        done,
        len(sentences) - done,
        len(relations),
        sum(bool(r.lacks) for r in relations),
        sum(r.unsure for r in relations),
    ]
