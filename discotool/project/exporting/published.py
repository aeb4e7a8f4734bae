"""Reads the gold in the form that the HTML page, the bilingual table and a release need."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedRelation, PublishedSentence, PublishedText
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.languages import pick_language
from discotool.project.documents import finding
from discotool.project.exporting.request import SUBSETS, ExportRequest, selected
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.talks.talk_views import DocumentInfo
from discotool.store.documents import documents
from discotool.store.documents.facets import metadata_of
from discotool.store.talks.annotated import AnnotatedSentence
from discotool.store.team.layers import worked_on

_PROVENANCES = {
    Status.REVIEWED: Provenance.REVIEWED,
    Status.BULK_ACCEPTED: Provenance.BULK_ACCEPTED,
    Status.DISCARDED: Provenance.LEFT_OUT,
}


def chosen_languages(project: ProjectFile, request: ExportRequest) -> list[str]:
    present = languages(project)
    return (
        [pick_language(code, present) for code in request.language.split(",")]
        if request.language
        else present
    )


def labelled_titles(
    project: ProjectFile, request: ExportRequest, tags: Collection[str]
) -> list[DocumentInfo]:
    """The documents that may have labels in the subset."""
    with project.store.read() as connection:
        ids = None if _with_model(request) else set(worked_on(connection))
    own = (
        one for one in finding.titles(project) if one.language in tags and request.split in (None, one.split)
    )
    return [one for one in own if ids is None or one.id in ids]


def pairings_of(project: ProjectFile, request: ExportRequest, ids: Collection[int]) -> list[tuple[int, int]]:
    """Returns the pairings that include any of `ids`.

    If several languages are chosen, both sides must be in them.
    """
    tags, every = (
        chosen_languages(project, request),
        {one.id: one.language for one in finding.titles(project)},
    )
    with project.store.read() as connection:
        found = sorted(
            both for both in documents.all_pairings(connection) if both[0] in ids or both[1] in ids
        )
    return [both for both in found if len(tags) == 1 or all(every[id_] in tags for id_ in both)]


def published(
    project: ProjectFile, request: ExportRequest, titles: Sequence[DocumentInfo], progress: Progress
) -> Iterator[PublishedText]:
    for done, title in enumerate(titles):
        progress("Reading the gold", done, len(titles))
        text, sentences = selected(project, request, title.id)
        with project.store.read() as connection:
            metadata = metadata_of(connection, title.id)
        own = [_sentence(one, request) for one in sentences]
        yield PublishedText(title.id, title.name, title.language, title.split, metadata, text, own)


def nothing_labelled(request: ExportRequest) -> DiscotoolError:
    advice = "" if _with_model(request) else " Try the subset “suggested”."
    return DiscotoolError(
        f"Nothing was written, because no text in the chosen languages and split is reviewed yet.{advice}"
    )


def _with_model(request: ExportRequest) -> bool:
    return Status.UNSEEN in SUBSETS[request.subset or "curated"]


def _sentence(one: AnnotatedSentence, request: ExportRequest) -> PublishedSentence:
    def kept(relations: Sequence[Relation]) -> list[Relation]:
        own = (relation for relation in relations if request.altlex or not relation.is_altlex)
        return [replace(r, note="") if r.note and not request.notes else r for r in own]

    provenance = _PROVENANCES.get(
        one.review.status, Provenance.MODEL if _with_model(request) else Provenance.UNREVIEWED
    )
    if provenance == Provenance.LEFT_OUT:
        return PublishedSentence(one.sentence, provenance, one.review.covers, (), ())
    guessed = one.suggestions if provenance == Provenance.MODEL else []
    here = [r for r in guessed if one.sentence.start <= r.anchor[0] < one.sentence.end]
    whole = list(dict.fromkeys([*one.anchored_suggestions, *here])) if provenance == Provenance.MODEL else []
    relations = [
        PublishedRelation(r, by_model)
        for by_model, own in ((False, one.anchored), (True, whole))
        for r in kept(own)
    ]
    relations.sort(key=lambda own: own.relation.anchor)
    return PublishedSentence(
        one.sentence, provenance, one.review.covers, relations, kept([*one.relations, *guessed])
    )
