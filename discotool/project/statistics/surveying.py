"""The tables of the Statistics workspace, for the gold or for one annotator."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations import tallies
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.tallies import AnnotatedText, Tally
from discotool.corpus.relations.translation import Translated
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, GoldPolicy, Layer
from discotool.corpus.text.spans import Span, span_text, token_range
from discotool.project.documents.narrowing import groups
from discotool.project.file.layers import annotated_documents
from discotool.project.file.opening import ProjectFile
from discotool.store.documents import documents
from discotool.store.lexicon.entries import load_lexicons
from discotool.store.talks.counterparts import load_couples
from discotool.store.team.annotators import assignments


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
        counted = [annotations for annotations in self.counted if language in ("", annotations.language)]
        namers = self._namers({annotations.language for annotations in counted})
        return [
            AnnotatedText(
                annotations.text,
                [start for start, _ in self.sentences[annotations.id]],
                _relations(annotations, layer),
                namers[annotations.language],
            )
            for annotations in counted
        ]

    def disputes(self, language: str = "") -> int:
        """Counts the open disputes, which the gold leaves out."""
        return sum(
            len(annotations.gold()[1])
            for annotations in self.counted
            if language in ("", annotations.language)
        )

    def translated(
        self, layer: str, source: str, target: str, progress: Progress = silent
    ) -> list[Translated]:
        """Returns each relation in the language `source` with what became of it in `target`."""
        annotated = {document.id: document for document in self.works if document.language == source}
        gold = GoldPolicy(only=None if layer == GOLD else layer)
        with self.project.store.read() as connection:
            translations = {heading.id for heading in documents.headings(connection, target)}
            wanted = [
                (pairing, side)
                for pairing in sorted(documents.all_pairings(connection))
                for side in (0, 1)
                if pairing[side] in annotated and pairing[1 - side] in translations
                if any(map(self._counts, pairing))
            ]
        namers = self._namers({source, target})
        here = namers[source]
        there = namers[target]
        cases = []
        for done, (pairing, side) in enumerate(wanted):
            progress("Linking the relations", done, len(wanted))
            with self.project.store.read() as connection:
                couples = load_couples(connection, pairing, gold)
                by_id = documents.texts(connection, pairing)
            texts = by_id[pairing[0]], by_id[pairing[1]]
            heads_of = (there, here) if side else (here, there)
            found = [
                Translated(couple=couple, side=side, documents=pairing, texts=texts, heads_of=heads_of)
                for couple in couples
                if couple.members[side]
            ]
            cases += sorted(found, key=lambda case: case.relation.anchor)
        return cases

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

    def _namers(self, languages: Collection[str]) -> dict[str, Callable[[str], str]]:
        """Returns what names each language's connectives. The names are the same in every table."""
        with self.project.store.read() as connection:
            lexicons = load_lexicons(connection, languages)
        return {tag: lexicon.namer(self._signals(tag)) for tag, lexicon in lexicons.items()}

    def _signals(self, language: str) -> Iterator[str]:
        for annotations in self.works:
            if annotations.language == language:
                relations = (
                    relation for layer in annotations.layers.values() for relation in layer.relations
                )
                yield from (
                    span_text(relation.signal, annotations.text) for relation in relations if relation.signal
                )

    def _counts(self, document_id: int) -> bool:
        return self.within is None or document_id in self.within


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
