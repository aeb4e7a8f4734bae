"""The options of an export, and helpers that all exports share."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import methodcaller
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Remedy, reworded
from discotool.corpus.pairs.recipes import METHODS, Recipe
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.talks.talk import Item
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.languages import pick_language
from discotool.formats.registry import EXPORTS
from discotool.project.exporting.guessing import ArgumentGuesser
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.pairs.building import Build
from discotool.project.reports import counted
from discotool.store.talks.annotated import AnnotatedSentence, GoldDocument, load_gold

SUBSETS: dict[str, tuple[Status, ...]] = {
    "curated": (Status.REVIEWED, Status.BULK_ACCEPTED),
    "suggested": (Status.REVIEWED, Status.BULK_ACCEPTED, Status.UNSEEN),
}
SUBSETS |= dict.fromkeys(METHODS, SUBSETS["suggested"])
# The keys of two figures. Every format that holds arguments reports both.
GUESSED, LACKING = "guessed_arguments", "without_arguments"


@dataclass(frozen=True, kw_only=True)
class ExportRequest:
    output: Path
    format: str = "disrpt"
    language: str | None = None
    # None means the curated sentences, except for links and TMX, which also take unreviewed pairs.
    subset: str | None = None
    dialect: str = "2025"
    altlex: bool = True
    # None means every split.
    split: str | None = None
    # For the subsets ag and pj: the recipe to build them with, or a build that is already made.
    recipe: Recipe = field(default_factory=Recipe)
    built: Build | None = None
    overwrite: bool = False
    # The files that the user was shown and agreed to lose. If others would go too, the export asks again.
    agreed: frozenset[Path] | None = None
    # Called with the outdated files of an earlier export, just before they are deleted.
    before_deleting: Callable[[Sequence[Path]], None] | None = None
    gold: GoldPolicy = field(default_factory=GoldPolicy)
    # Whether a page or a release has the annotators' notes.
    notes: bool = False
    # Whether connectives that lack arguments get the model's first guess. `export` then adds the `guesser`.
    guess_arguments: bool = False
    guesser: ArgumentGuesser | None = None
    # Whether a release whose annotations have errors raises `HasErrors`, instead of warning.
    stop_at_errors: bool = False

    @property
    def is_release(self) -> bool:
        return self.format == "release"

    def takes(self, proposal: Item) -> bool:
        """Whether an open proposal is exported. A build takes every tag, and brings its own projections."""
        return proposal.is_tagged if self.built else not proposal.tentative

    def guesses(self, document_id: int, relations: Iterable[Relation]) -> Mapping[Relation, Relation]:
        """Returns what becomes of the relations that lack arguments. It is empty unless they are guessed."""
        if not self.guesser:
            return {}
        wanted = (relation for relation in relations if self.altlex or not relation.is_altlex)
        return self.guesser.completed(document_id, self.gold, wanted)

    @property
    def is_folder(self) -> bool:
        return EXPORTS[self.format].exports_folder

    @property
    def folder(self) -> Path:
        """The folder that all of the export's files lie in."""
        return self.output if self.is_folder else self.output.parent


def one_language(project: ProjectFile, code: str | None) -> str:
    present = languages(project)
    if code is None and len(present) != 1:
        held = ", ".join(present) or "no text yet"
        raise DiscotoolError(f"The project holds: {held}.", Remedy.LANGUAGE)
    return pick_language(code or present[0], present)


def selected(
    project: ProjectFile, request: ExportRequest, document_id: int
) -> tuple[str, list[AnnotatedSentence]]:
    """Returns a document's text and sentences as the export should see them, with any guessed arguments."""
    (document,) = read_documents(project, request, [document_id])
    return document.talk.text, with_guesses(request, document)


def with_guesses(request: ExportRequest, document: GoldDocument) -> list[AnnotatedSentence]:
    """Returns the document's sentences with any guessed arguments."""
    guesses = guesses_in(request, document)
    if not guesses:
        return document.sentences

    def completed(relations: Sequence[Relation]) -> list[Relation]:
        return [guesses.get(relation, relation) for relation in relations]

    return [
        replace(
            sentence,
            relations=completed(sentence.relations),
            suggestions=completed(sentence.suggestions),
            anchored=completed(sentence.anchored),
            anchored_suggestions=completed(sentence.anchored_suggestions),
        )
        for sentence in document.sentences
    ]


def guesses_in(request: ExportRequest, document: GoldDocument) -> Mapping[Relation, Relation]:
    """Returns what becomes of the connectives that lack arguments, but for those in discarded sentences."""
    kept = (sentence for sentence in document.sentences if sentence.review.status != Status.DISCARDED)
    labels = (relation for sentence in kept for relation in (*sentence.anchored, *sentence.suggestions))
    return request.guesses(document.talk.id, labels)


def read_documents(project: ProjectFile, request: ExportRequest, ids: Collection[int]) -> list[GoldDocument]:
    """Returns the documents in the order of their ids, with the subset's labels and no guessed arguments.

    For a build, tentative suggestions are included, and sentences that it left out count as discarded.
    In a translation, so do those that translate none of its sentences.
    """
    with project.store.read() as connection:
        documents = load_gold(
            connection,
            ids,
            project.store.annotator,
            request.gold,
            proposals=request.takes if request.subset not in (None, "curated") else None,
        )
    if not (built := request.built):
        return documents
    return [
        replace(
            document,
            sentences=[_as_built(sentence, built, document.talk.id) for sentence in document.sentences],
        )
        for document in documents
    ]


def _as_built(sentence: AnnotatedSentence, built: Build, document_id: int) -> AnnotatedSentence:
    kept = built.at(document_id, sentence.sentence.extent)
    if kept is None and built.is_translation(document_id, sentence.sentence.extent):
        return sentence
    if kept is None:
        return replace(sentence, review=replace(sentence.review, status=Status.DISCARDED))
    if sentence.review.status != Status.UNSEEN:
        return sentence
    start, end = sentence.sentence.extent
    anchored = [relation for relation in kept.projections if start <= relation.anchor[0] < end]
    return replace(
        sentence,
        suggestions=[*sentence.suggestions, *kept.projections],
        anchored_suggestions=list(dict.fromkeys([*sentence.anchored_suggestions, *anchored])),
    )


def argument_figures(relations: Iterable[Relation]) -> Counter[str]:
    """Counts the connectives that have a model's arguments and those that lack some, by their JSON keys."""
    figures = Counter({GUESSED: 0, LACKING: 0})
    for relation in relations:
        figures[GUESSED] += relation.guessed_arguments
        figures[LACKING] += relation.lacks_arguments
    return figures


def losses(tally: Mapping[str, int], wording: Mapping[str, tuple[str, str]]) -> list[str]:
    """Returns a warning for each nonzero count. `wording` gives each key a noun and a template for it."""
    return [
        reworded(text, methodcaller("format", counted(tally[key], noun)))
        for key, (noun, text) in wording.items()
        if tally[key]
    ]
