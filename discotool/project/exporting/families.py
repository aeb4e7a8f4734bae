"""Reads each text together with its translations, so that an export holds only these in memory."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from discotool.corpus.progress import Progress
from discotool.corpus.publishing import PublishedText
from discotool.corpus.text.splits import families
from discotool.project.exporting.published import published
from discotool.project.exporting.request import ExportRequest, read_documents
from discotool.project.file.opening import ProjectFile
from discotool.store.documents.document_list import DocumentInfo
from discotool.store.talks.annotated import GoldDocument
from discotool.store.talks.counterparts import Pairing


@dataclass(frozen=True, kw_only=True)
class Family:
    # Both are by id, and in that order.
    documents: dict[int, GoldDocument]
    texts: dict[int, PublishedText]
    pairings: Sequence[Pairing]


def read_family(
    project: ProjectFile,
    request: ExportRequest,
    titles: Iterable[DocumentInfo],
    pairings: Sequence[Pairing] = (),
) -> Family:
    by_id = {title.id: title for title in titles}
    documents = {document.talk.id: document for document in read_documents(project, request, by_id)}
    texts = {id_: published(project, request, by_id[id_], document) for id_, document in documents.items()}
    return Family(documents=documents, texts=texts, pairings=pairings)


def each_family(
    project: ProjectFile,
    request: ExportRequest,
    titles: Iterable[DocumentInfo],
    pairings: Collection[Pairing],
    progress: Progress,
) -> Iterator[Family]:
    """Yields the documents as `pairings` ties them together. Both sides of each must be among `titles`."""
    by_id = {title.id: title for title in titles}
    for ids, within in with_pairings(by_id, pairings, progress):
        yield read_family(project, request, (by_id[id_] for id_ in ids), within)


def with_pairings(
    ids: Iterable[int], pairings: Collection[Pairing], progress: Progress
) -> Iterator[tuple[list[int], list[Pairing]]]:
    """Yields the ids and the pairings of each family, all in order, and reports the progress."""
    by_source = defaultdict(list)
    for pairing in sorted(pairings):
        by_source[pairing[0]].append(pairing)
    found = list(map(sorted, families(ids, pairings)))
    for done, family in enumerate(found):
        progress("Exporting", done, len(found))
        yield family, [pairing for id_ in family for pairing in by_source[id_]]
