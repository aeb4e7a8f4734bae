"""Gathers what a release's data card says about agreement, quality, the recipe and the labels' origins."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from discotool.corpus.figures import LEAST_CASES
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.origins import COLON, CURATOR, GAP, IMPORT, LEXICON, NEAR_MISS, PROJECTION
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.corpus.version import VERSION
from discotool.formats.release.card import Card, Taken
from discotool.formats.release.card_counts import CorpusCounts
from discotool.formats.release.card_links import LinkCounts
from discotool.project.documents.finding import titles
from discotool.project.exporting.bitexts import Bitext
from discotool.project.exporting.card_arguments import GuessedArguments
from discotool.project.exporting.card_blindness import BlindShare
from discotool.project.exporting.card_quality import measured_quality
from discotool.project.exporting.release_problems import ReleaseProblems
from discotool.project.exporting.request import ExportRequest
from discotool.project.exporting.spool import Spool
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs.building import Build
from discotool.project.reports import counted
from discotool.project.team import agreement
from discotool.project.team.guidelines import project_guidelines
from discotool.store.talks.annotated import GoldDocument
from discotool.store.team.origins import relation_origins

_ORIGINS = {
    IMPORT: "An imported file",
    CURATOR: "A person",
    PROJECTION: "Projection from the translation",
    COLON: "The rule for colons",
    GAP: "A proposal between two clauses or sentences",
    NEAR_MISS: "A model's near miss",
    LEXICON: "The lexicon",
}
_TAKEN = {Provenance.REVIEWED: Taken.REVIEWED, Provenance.BULK_ACCEPTED: Taken.IN_BULK}
_SUBSETS = {
    "curated": "the sentences that were reviewed or bulk-accepted",
    "suggested": "every sentence that was not discarded",
    "ag": "the sentences whose connectives all have a counterpart in the translation",
    "pj": "the sentences onto which a connective was projected from the translation",
}


class CardFacts:
    """Tallies what the card says, as the released documents are read."""

    def __init__(self, project: ProjectFile, request: ExportRequest, stack: ExitStack) -> None:
        self._project = project
        self._request = request
        self.counts = CorpusCounts()
        # By document, one for each sentence.
        self.provenances: dict[int, Sequence[Provenance]] = {}
        self._links: dict[tuple[str, str], LinkCounts] = defaultdict(LinkCounts)
        self._origins: dict[str, Counter[Taken]] = defaultdict(Counter)
        self._guessed = GuessedArguments(project, request)
        self._blind = BlindShare(project, request.gold.only)
        # The documents that several people annotated, and the differences that were ruled on.
        self._shared: Spool[DocumentAnnotations] = Spool(stack)
        self._ruled = 0

    def add(self, document: GoldDocument, text: PublishedText) -> None:
        self.counts.add(text)
        self.provenances[text.id] = text.statuses.provenances
        self._guessed.add(text)
        self._add_origins(document, text)
        released = _as_released(document.annotations, text)
        self._blind.add(released, text.extents)
        if len(released.annotators) > 1:
            # A copy, which has none of the cases that were worked out.
            self._shared.append(replace(released))
        if released.rulings:
            self._ruled += sum(bool(case.ruling and case.differences) for case in released.cases)

    def add_links(self, bitext: Bitext) -> None:
        source, target = bitext.texts
        counts = self._links[source.language, target.language]
        counts.add_couples(bitext.couples, bitext.texts)
        for pair in bitext.labelled_pairs:
            counts.add_pair(pair)

    def card(
        self, problems: ReleaseProblems, with_dates: Collection[str], progress: Progress, *, has_pages: bool
    ) -> Card:
        project = self._project
        request = self._request
        about_agreement, agreement_table = _agreement(project, self._shared)
        recipe = _recipe(request, is_shared=len(self._shared) > 0, ruled=self._ruled)
        return Card(
            title=project.path.stem,
            counts=self.counts,
            with_dates=with_dates,
            scheme=project_scheme(project),
            guidelines=project_guidelines(project),
            has_notes=request.notes,
            has_recipe_file=request.built is not None,
            has_pages=has_pages,
            agreement=about_agreement,
            agreement_table=agreement_table,
            quality=list(measured_quality(project, request, self.provenances, self.counts.tables)),
            guesses=list(self._guessed.measured(progress)),
            links=self._links,
            recipe=[*recipe, *self._blind.paragraphs()],
            validation=problems.card_text(),
            validation_table=problems.card_table(),
            origins=self._origins,
        )

    def _add_origins(self, document: GoldDocument, text: PublishedText) -> None:
        """Counts the released relations by who first proposed each, and by how it was taken."""
        versions = self._request.gold.labels(document.annotations)
        with self._project.store.read() as connection:
            by_id = relation_origins(connection, [stored.id for stored in versions])
        accepted = {stored.relation.place: by_id.get(stored.id) for stored in versions}
        suggested = {item.place: item.origin for item in document.proposals}
        for kept in self._request.built.by_document.get(text.id, []) if self._request.built else ():
            suggested |= dict.fromkeys((relation.place for relation in kept.projections), PROJECTION)
        for sentence in text.sentences:
            for relation, by_model, _ in sentence.relations:
                if by_model:
                    self._origins[_named(suggested.get(relation.place))][Taken.UNCHECKED] += 1
                else:
                    way = _TAKEN.get(sentence.provenance, Taken.ALONE)
                    self._origins[_named(accepted.get(relation.place))][way] += 1


def _as_released(annotations: DocumentAnnotations, text: PublishedText) -> DocumentAnnotations:
    """Returns the annotators' work without the sentences that the release leaves out."""
    if Provenance.LEFT_OUT not in text.statuses.provenances:
        return annotations
    is_left_out = text.statuses.is_left_out
    layers = {
        name: replace(
            layer,
            versions=[stored for stored in layer.versions if not is_left_out(stored.relation.anchor)],
            reviews=[review for review in layer.reviews if not is_left_out((review.start, review.end))],
        )
        for name, layer in annotations.layers.items()
    }
    return replace(annotations, layers=layers)


def _agreement(
    project: ProjectFile, annotated: Iterable[DocumentAnnotations]
) -> tuple[list[str], list[list[str]]]:
    """Returns the card's text and table on agreement. Neither names any annotator."""
    try:
        found = agreement.agreement(project, annotated)
    except agreement.NothingShared:
        return [], []
    if not found.sentences:
        return [], []
    compared = {id_ for comparison in found.comparisons for id_ in comparison.documents}
    people = {name for comparison in found.comparisons if comparison.documents for name in comparison.names}
    comparisons = sum(len(comparison.documents) for comparison in found.comparisons)
    blind = sum(both for both, _, _ in found.blind)
    languages = ", ".join(sorted({title.language for title in titles(project) if title.id in compared}))
    about = [
        f"{len(people)} annotators were compared, before adjudication, on "
        f"{counted(found.sentences, 'sentence')} in {counted(len(compared), 'document')} "
        f"({languages}). The figures say nothing about the other sentences."
    ]
    if len(found.comparisons) > 1:
        about.append(f"They are averaged over the pairs of annotators with at least {LEAST_CASES} cases.")
    if blind == comparisons:
        about.append("The annotators worked blind, without the models' suggestions.")
    elif blind:
        about.append(
            f"Of {comparisons:,} comparisons (one for each document and pair of annotators), {blind:,} had "
            "both annotators blind to the models' suggestions. Shared suggestions raise agreement."
        )
    else:
        about.append("The annotators are not known to have worked blind. Shared suggestions raise agreement.")
    about += found.caveats
    rows = [list(agreement.HEADERS[1:])]
    rows += [list(map(str, row[1:])) for row in found.rows("") if row[2]]
    filled = [column for column in range(len(rows[0])) if any(row[column] for row in rows[1:])]
    table = [[row[column] for column in filled] for row in rows] if filled else []
    return [" ".join(about)], table


def _named(origin: str | None) -> str:
    if origin is None:
        return "Not recorded"
    return _ORIGINS.get(origin, f"The model “{origin}”")


def _recipe(request: ExportRequest, *, is_shared: bool, ruled: int) -> Iterator[str]:
    subset = request.subset or "curated"
    split = f", in the {request.split} split alone" if request.split else ""
    yield (
        f"Written by discotool {VERSION} with the subset “{subset}”: "
        f"{_SUBSETS[subset]}{split}. AltLex is {'included' if request.altlex else 'left out'}, and the "
        f"annotators' notes are {'included' if request.notes else 'left out'}. The DISRPT files are in the "
        f"dialect of {request.dialect}."
    )
    if request.gold.only:
        yield "The accepted labels are one annotator's alone, whatever others decided."
    elif is_shared:
        yield "Where several people annotated a sentence, it has what was undisputed or adjudicated."
    if ruled and not request.gold.only:
        yield f"Differences between annotators were adjudicated in {counted(ruled, 'case')}."
    if request.built:
        yield from _build(request.built)


def _build(built: Build) -> Iterator[str]:
    yield (
        f"The recipe {built.method.upper()} kept {len(built.kept):,} of the project's "
        f"{counted(built.pairs, 'pair')}, in all splits. It keeps tentative labels too, which the models "
        "themselves hold to be more likely wrong than right. Since it selects sentences by their "
        "connectives, the frequencies here are not those of the original texts."
    )
    removed = [
        f"{step.name}{f' ({step.setting})' if step.setting else ''}: {step.removed:,}."
        for step in built.steps
        if step.removed
    ]
    if removed:
        yield f"Pairs that each step removed. {' '.join(removed)}"
    if built.corrected:
        yield (
            f"The corpus also keeps {counted(built.corrected, 'sentence')} that a person corrected, and that "
            "a step would otherwise remove. The steps above do not count them, and the description of the "
            "subset need not hold for them."
        )
    if built.corrected_and_removed:
        yield (
            "As in the paper, the steps make no exception for what a person corrected. They removed "
            f"{counted(built.corrected_and_removed, 'such sentence')}."
        )
    if built.recipe.as_listed:
        yield (
            "The corpus has the sentences that an earlier run of the recipe chose for checking, with their "
            "present labels."
        )
    if built.listed:
        yield (
            f"So it has {counted(built.listed, 'sentence')} that nobody corrected, and that the steps would "
            "remove today. The steps above do not count them."
        )
    models = " and ".join(f"“{origin}”" for origin in built.models["suggestions"] if origin not in _ORIGINS)
    links = "multilingual BERT's layer 8 with itermax" if built.recipe.paper else "the project's word links"
    yield f"The two languages were matched through {links}."
    if models:
        yield f"The suggestions on both sides came from {models}, on the encoder {built.models['encoder']}."
        if built.models["compact_encoder"]:
            yield "Its compact copy, whose weights are rounded, has read some or all of this project's text."
