"""Gathers what a release's data card says about agreement, quality, the recipe and the labels' origins."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from discotool.corpus.figures import LEAST_CASES
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.origins import COLON, CURATOR, GAP, IMPORT, LEXICON, NEAR_MISS, PROJECTION
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.validation.problems import Validation
from discotool.corpus.version import VERSION
from discotool.formats.release.card import Card, Taken
from discotool.formats.release.card_links import LinkCounts
from discotool.project.exporting import release_problems
from discotool.project.exporting.card_arguments import measured_guesses
from discotool.project.exporting.card_quality import measured_quality
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs.building import Build
from discotool.project.reports import counted
from discotool.project.team import agreement
from discotool.project.team.blindness import blind_share
from discotool.project.team.guidelines import project_guidelines
from discotool.store.talks.loading import load_suggestions, load_talk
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


def data_card(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    tables: Mapping[str, Sequence[str]],
    annotated: Sequence[DocumentAnnotations],
    links: Mapping[tuple[str, str], LinkCounts],
    validation: Validation,
    progress: Progress,
) -> Card:
    by_id = {text.id: text for text in texts}
    released = [
        _as_released(annotations, by_id[annotations.id])
        for annotations in annotated
        if annotations.id in by_id
    ]
    about_agreement, agreement_table = _agreement(project, released, by_id)
    return Card(
        title=project.path.stem,
        texts=texts,
        tables=tables,
        scheme=project_scheme(project),
        guidelines=project_guidelines(project),
        has_notes=request.notes,
        has_recipe_file=request.built is not None,
        agreement=about_agreement,
        agreement_table=agreement_table,
        quality=list(measured_quality(project, request, texts, tables)),
        guesses=list(measured_guesses(project, request, texts, progress)),
        links=links,
        recipe=[*_recipe(request, released), *blind_share(project, released, request.gold.only)],
        validation=release_problems.card_text(validation),
        validation_table=release_problems.card_table(validation),
        origins=_origins(project, request, texts, annotated),
    )


def _as_released(annotations: DocumentAnnotations, text: PublishedText) -> DocumentAnnotations:
    """Returns the annotators' work without the sentences that the release leaves out."""

    def is_released(piece: Piece) -> bool:
        return all(sentence.provenance != Provenance.LEFT_OUT for sentence in text.sentences_at(piece)[:1])

    layers = {
        name: replace(
            layer,
            versions=[stored for stored in layer.versions if is_released(stored.relation.anchor)],
            reviews=[review for review in layer.reviews if is_released((review.start, review.end))],
        )
        for name, layer in annotations.layers.items()
    }
    return replace(annotations, layers=layers)


def _agreement(
    project: ProjectFile, annotated: Sequence[DocumentAnnotations], texts: Mapping[int, PublishedText]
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
    languages = ", ".join(sorted({texts[id_].language for id_ in compared}))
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


def _origins(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    annotated: Sequence[DocumentAnnotations],
) -> dict[str, Counter[Taken]]:
    """Counts the released relations by who first proposed each, and by how it was taken."""
    gold = {annotations.id: request.gold.labels(annotations) for annotations in annotated}
    built = request.built.by_document if request.built else {}
    counts: dict[str, Counter[Taken]] = defaultdict(Counter)
    for text in texts:
        versions = gold.get(text.id, [])
        suggested = _open_origins(project, text.id) if any(found.by_model for found in text.relations) else {}
        with project.store.read() as connection:
            by_id = relation_origins(connection, [stored.id for stored in versions])
        accepted = {stored.relation.place: by_id[stored.id] for stored in versions}
        for kept in built.get(text.id, []):
            suggested |= dict.fromkeys((relation.place for relation in kept.projections), PROJECTION)
        for sentence in text.sentences:
            for relation, by_model, _ in sentence.relations:
                if by_model:
                    counts[_named(suggested.get(relation.place))][Taken.UNCHECKED] += 1
                else:
                    way = _TAKEN.get(sentence.provenance, Taken.ALONE)
                    counts[_named(accepted.get(relation.place))][way] += 1
    return counts


def _open_origins(project: ProjectFile, document_id: int) -> dict[Span, str]:
    """Returns the origin of each open proposal, by its place."""
    with project.store.read() as connection:
        talk = load_talk(connection, project.store.annotator, document_id)
        return {
            item.place: item.origin for item in load_suggestions(connection, project.store.annotator, talk)
        }


def _named(origin: str | None) -> str:
    if origin is None:
        return "Not recorded"
    return _ORIGINS.get(origin, f"The model “{origin}”")


def _recipe(request: ExportRequest, annotated: Sequence[DocumentAnnotations]) -> Iterator[str]:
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
    elif any(len(annotations.annotators) > 1 for annotations in annotated):
        yield "Where several people annotated a sentence, it has what was undisputed or adjudicated."
    cases = (case for annotations in annotated if annotations.rulings for case in annotations.cases)
    ruled = sum(bool(case.ruling and case.differences) for case in cases)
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
