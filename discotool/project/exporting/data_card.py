"""Gathers what a release's data card says about agreement, quality, the recipe and the models."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version

from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.relations.origins import COLON, CURATOR, GAP, IMPORT, LEXICON, NEAR_MISS, PROJECTION
from discotool.corpus.team.layers import DocumentAnnotations
from discotool.formats.release.card import Card
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.file.schemes import project_scheme
from discotool.project.pairs import auditing, goals
from discotool.project.reports import counted
from discotool.project.team import agreement
from discotool.project.team.guidelines import project_guidelines
from discotool.store.team.origins import relation_origins, suggestion_origins

_ORIGINS = {
    IMPORT: "imported",
    CURATOR: "added by a person",
    PROJECTION: "projected from the translation",
    COLON: "proposed at a colon",
    GAP: "proposed at a gap",
    NEAR_MISS: "almost marked by the tagger",
    LEXICON: "proposed by the lexicon",
}


def data_card(
    project: ProjectFile,
    request: ExportRequest,
    texts: Sequence[PublishedText],
    tables: Mapping[str, Sequence[str]],
    works: Sequence[DocumentAnnotations],
) -> Card:
    with project.store.read() as connection:
        origins = relation_origins(
            connection, [one.id for work in works for one in request.gold.labels(work)]
        )
        unread = [
            text.id for text in texts if any(one.provenance == Provenance.MODEL for one in text.sentences)
        ]
        taggers = suggestion_origins(connection, unread)
    return Card(
        project.path.stem,
        texts,
        tables,
        project_scheme(project),
        project_guidelines(project),
        request.notes,
        *_agreement(project, works),
        list(_quality(project, request, tables)),
        list(_recipe(request, works, origins)),
        list(_models(request, origins, taggers)),
    )


def _agreement(
    project: ProjectFile, works: Sequence[DocumentAnnotations]
) -> tuple[list[str], list[list[str]]]:
    """Returns the card's text and table on agreement. Neither names any annotator."""
    with suppress(agreement.NothingShared):
        found = agreement.agreement(project, works)
        people = {name for one in found.comparisons for name in one.names}
        shared = [id_ for one in found.comparisons for id_ in one.documents]
        about = (
            f"Agreement was measured between {len(people)} annotators on "
            f"{counted(len(set(shared)), 'document')}, before adjudication, and averaged over all pairs of "
            "annotators. Both annotators were blind to the models' suggestions in "
            f"{sum(one[0] for one in found.blind):,} of {counted(len(shared), 'comparison')} (one per "
            "document and pair of annotators)."
        )
        rows = [
            list(agreement.HEADERS[1:]),
            *(list(map(str, row[1:])) for row in found.rows("", found.average)),
        ]
        filled = [n for n in range(len(rows[0])) if any(row[n] for row in rows[1:])]
        return [about], [[row[n] for n in filled] for row in rows]
    return [], []


def _quality(project: ProjectFile, request: ExportRequest, tags: Collection[str]) -> Iterator[str]:
    audits = [
        one for one in reversed(auditing.all_audits(project)) if one.checked and one.drawn.language in tags
    ]
    yield from (one.summary for one in audits)
    if audits:
        yield (
            "Each audit covers all splits, and describes its subset's labels at the time the sample was "
            "drawn."
        )
    # The estimate only applies to an export that has the model's labels in its unreviewed sentences.
    goal, built = goals.current_goal(project), request.built
    is_about_this = goal and (
        goal.picked == built.name if built else request.subset == "suggested" and not goal.picked
    )
    now = goals.standing(project) if is_about_this and goal and goal.language in tags else None
    if now and now.quality.f_score and now.unread:
        yield (
            f"Estimated for the connectives of {now.goal.language}, in all splits: {now.headline}, with its "
            f"95% interval. The estimate is based on {counted(now.quality.checks, 'random check')} of the "
            "unreviewed sentences, and assumes that the reviewed sentences are correct."
        )


def _recipe(
    request: ExportRequest, works: Sequence[DocumentAnnotations], origins: Counter[str]
) -> Iterator[str]:
    whose = "one annotator's labels" if request.gold.only else "the gold"
    yield (
        f"Written by discotool {version('discotool-annotator')} from {whose}, with the subset "
        f"“{request.subset or 'curated'}”, "
        f"the DISRPT dialect of {request.dialect}, {'with' if request.altlex else 'without'} AltLex, and "
        f"{'with' if request.notes else 'without'} the annotators' notes."
    )
    if ruled := sum(
        bool(case.ruling and case.differences) for work in works if work.rulings for case in work.cases
    ):
        yield f"Differences between annotators were adjudicated in {counted(ruled, 'case')}."
    if origins:
        named = Counter[str]()
        for origin, count in origins.items():
            named[_ORIGINS.get(origin, "proposed by a model")] += count
        yield (
            "The accepted relations, by origin: "
            f"{'; '.join(f'{n:,} {name}' for name, n in named.most_common())}."
        )
    if built := request.built:
        steps = (
            f"{step.removed:,} {step.name}{f' ({step.setting})' if step.setting else ''}"
            for step in built.steps
        )
        yield (
            f"{built.summary} Pairs that each step removed: {'; '.join(steps)}. The file that ends in "
            "recipe.json has all the settings."
        )


def _models(request: ExportRequest, origins: Counter[str], taggers: Collection[str]) -> Iterator[str]:
    for name, count in sorted(origins.items()):
        if name not in _ORIGINS:
            yield f"“{name}” proposed {counted(count, 'relation')} that a person accepted."
    if names := sorted(
        f"“{name}”" if name != IMPORT else "an imported file of suggestions" for name in taggers
    ):
        yield f"The sentences with the status “model” were labelled by {', '.join(names)}."
    if request.built:
        yield (
            f"The recipe used: {'; '.join(f'{key} {value}' for key, value in request.built.models.items())}."
        )
