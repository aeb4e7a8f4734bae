"""Lists, renames, relabels, splits and removes documents. Each change is one undo step."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.languages import language_tag
from discotool.corpus.text.splits import SPLITS, deal, families, meets_shares
from discotool.project.documents.split_overlaps import overlap_notes
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.layers import annotations_of
from discotool.project.file.opening import ProjectFile
from discotool.project.models.versions import all_versions
from discotool.project.reports import Report, counted
from discotool.store.documents import document_list
from discotool.store.documents.document_list import DocumentSummary
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.merge.handouts import rows_of_documents
from discotool.store.pairs import queue

__all__ = ["DocumentSummary"]

_CHOSEN = "The chosen documents"
_COLUMNS = {
    "id": "Number",
    "name": "Name",
    "language": "Language",
    "split": "Split",
    "sentences": "Sentences",
    "reviewed": "Reviewed",
    "relations": "Gold relations",
}


@dataclass(frozen=True, kw_only=True)
class DocumentUpdate:
    """Changes to make to documents. A field that is None or empty is left unchanged."""

    # With several documents, each gets this name followed by its position in the list.
    name: str | None = None
    language: str | None = None
    split: str | None = None
    # An empty value removes the key.
    metadata: Mapping[str, str] = field(default_factory=dict)


def summaries(project: ProjectFile) -> list[DocumentSummary]:
    with project.store.read() as connection:
        return document_list.summaries(connection)


class GoldCount(NamedTuple):
    relations: int
    # The cases that the gold leaves out until they are adjudicated.
    disputes: int


def gold_counts(
    project: ProjectFile, among: Sequence[DocumentSummary], progress: Progress = silent
) -> dict[int, GoldCount]:
    """Counts each document's gold. This takes time where several annotators' layers must be compared."""
    counts = {document.id: GoldCount(document.relations or 0, 0) for document in among}
    contested = [document.id for document in among if document.relations is None]
    for annotations in annotations_of(project, contested, progress):
        relations, disputes = annotations.gold()
        counts[annotations.id] = GoldCount(len(relations), len(disputes))
    return counts


def describe(project: ProjectFile, ids: Sequence[int] = ()) -> Report:
    """Lists the documents in `ids`, or all documents if it is empty."""
    from tabulate import tabulate

    wanted = set(ids)
    found = [document for document in summaries(project) if not wanted or document.id in wanted]
    gold = gold_counts(project, found)
    listed = [
        {
            "id": document.id,
            "name": document.name,
            "language": document.language,
            "split": document.split,
            "metadata": document.metadata,
            "sentences": document.sentences,
            "reviewed": document.reviewed,
            "relations": gold[document.id].relations,
            "translations": list(document.translations),
            "annotators": list(document.annotators),
        }
        for document in found
    ]
    rows = [
        [*(fields[key] for key in _COLUMNS), metadata_text(document.metadata)]
        for document, fields in zip(found, listed, strict=True)
    ]
    headers = [*_COLUMNS.values(), "Metadata"]
    summary = tabulate(rows, headers, disable_numparse=True) if rows else "The project has no documents."
    disputes = sum(count.disputes for count in gold.values())
    warnings = [f"The gold leaves out {counted(disputes, 'case')} in dispute."] if disputes else []
    return Report(summary, {"documents": listed, "layer": GOLD}, warnings)


def send_to_queue(project: ProjectFile, ids: Sequence[int]) -> QueueFilter:
    """Stores these documents' rows as a list in the queue, and returns the filter that shows that list."""
    with project.store.write() as connection:
        queue.set_picks(connection, _CHOSEN, rows_of_documents(connection, ids))
    return QueueFilter(picked=_CHOSEN)


def metadata_text(metadata: Mapping[str, str]) -> str:
    return "; ".join(f"{key}={value}" for key, value in metadata.items())


def change(project: ProjectFile, ids: Sequence[int], wanted: DocumentUpdate) -> Report:
    if wanted.split not in (None, *SPLITS):
        raise DiscotoolError(f"“{wanted.split}” is not one of {', '.join(SPLITS)}.")
    language = None if wanted.language is None else language_tag(wanted.language)
    name = None if wanted.name is None else " ".join(wanted.name.split())
    metadata = {" ".join(key.split()): " ".join(value.split()) for key, value in wanted.metadata.items()}
    if name == "" or "" in metadata:
        raise DiscotoolError(
            "A document needs a name." if name == "" else "Metadata needs a key, as in speaker=Ada."
        )
    with project.store.gesture() as connection:
        every = {document.id: document for document in document_list.summaries(connection)}
        chosen = chosen_of(every, ids)
        edit = DocumentEdit(connection, project.store.annotator)
        places, notes = [], []
        if language:
            _require_language_fits(every, document_list.letter_digests(connection), chosen, language)
            places = [place for document in chosen for place in edit.set_language(document.id, language)]
        if name:
            width = len(str(len(chosen)))
            names = [f"{name}_{n:0{width}}" for n in range(1, len(chosen) + 1)] if chosen[1:] else [name]
            _require_free_names(every, chosen, names, language)
            edit.describe(
                {document.id: {"name": new_name} for document, new_name in zip(chosen, names, strict=True)}
            )
        if metadata:
            merged = {
                document.id: {key: value for key, value in (document.metadata | metadata).items() if value}
                for document in chosen
            }
            edit.describe({id_: {"metadata": values} for id_, values in merged.items()})
        if wanted.split and (along := set(edit.set_split(ids, wanted.split)) - set(ids)):
            notes.append(f"{counted(len(along), 'translation')} moved too, since translations share a split.")
        changes = edit.record(_step_name(chosen, name, language, wanted.split, metadata), places)
    if changes and wanted.split:
        notes += overlap_notes(project)
    return Report(
        f"Saved: {changes.name}." if changes else "Nothing changed.", describe(project, ids).figures, notes
    )


def what_goes(project: ProjectFile, ids: Sequence[int]) -> str:
    """Describes, for the user, the work that removing these documents would remove too."""
    with project.store.read() as connection:
        every = {document.id: document for document in document_list.summaries(connection)}
        chosen, handed = chosen_of(every, ids), document_list.handed_out_to(connection, ids)
        authors = document_list.authors(connection, ids)
    sentences = sum(document.sentences for document in chosen)
    reviewed = sum(document.reviewed for document in chosen)
    layers = sum((Counter(document.layers) for document in chosen), Counter[str]())
    by_author = ", ".join(f"{counted(layers[name], 'relation')} by {name}" for name in authors)
    work = f"{reviewed:,} reviewed, with {by_author}" if authors else "with no work on them"
    parts = [f"That is {counted(sentences, 'sentence')}, {work}."]
    if staying := {other for document in chosen for other in document.translations} - set(ids):
        parts.append(
            "Their sentence pairs are removed too. The project keeps "
            f"{counted(len(staying), 'translation')}, with any annotations."
        )
    if any(
        len({every[id_].language for id_ in document.translations if id_ in staying}) > 1
        for document in chosen
    ):
        parts.append(
            "The remaining translations will no longer be kept in one split, unless you pair them with "
            "each other."
        )
    if handed:
        parts.append(
            f"These documents were handed out to {', '.join(handed)}, whose work on them can no longer be "
            "merged."
        )
    return " ".join(parts)


def remove(project: ProjectFile, ids: Sequence[int]) -> Report:
    going = what_goes(project, ids)
    before_bulk_edit(project)
    with project.store.gesture() as connection:
        chosen = chosen_of({document.id: document for document in document_list.summaries(connection)}, ids)
        edit = DocumentEdit(connection, project.store.annotator)
        edit.remove([document.id for document in chosen])
        edit.record(f"Remove {title_of(chosen)}", [])
    return Report(
        f"Removed {title_of(chosen)}. {going} Undo brings it all back.",
        describe(project).figures | {"removed": len(chosen)},
    )


def split_corpus(project: ProjectFile, shares: Sequence[float], seed: int = 0) -> Report:
    """Assigns every document to a split.

    Each combination of languages is divided separately, so that every language gets its shares.
    """
    if len(shares) != len(SPLITS) or not all(0 <= share < 1e9 for share in shares) or not any(shares):
        raise DiscotoolError("Give three shares, for train, dev and test, such as 80,10,10.")
    by_split = dict(zip(SPLITS, shares, strict=True))
    with project.store.gesture() as connection:
        every = {document.id: document for document in document_list.summaries(connection)}
        if not every:
            raise DiscotoolError("The project has no documents to split.")
        dealt = dict(_dealt(every, document_list.letter_digests(connection), by_split, seed))
        edit = DocumentEdit(connection, project.store.annotator)
        edit.describe({id_: {"split": split} for id_, split in dealt.items()})
        edit.record(f"Split the corpus {'/'.join(f'{share:g}' for share in shares)}", [])
    sizes = {split: sum(every[id_].sentences for id_ in dealt if dealt[id_] == split) for split in SPLITS}
    counts, total = Counter(dealt.values()), sum(sizes.values()) or 1
    parts = (
        f"{split} has {counted(size, 'sentence')} ({size / total:.0%}) "
        f"in {counted(counts[split], 'document')}"
        for split, size in sizes.items()
    )
    notes = _unmet_shares(every, dealt, by_split)
    if all_versions(project) and any(
        split == "test" != every[id_].split and every[id_].reviewed for id_, split in dealt.items()
    ):
        notes.append(
            "Your models may have been trained on sentences that are now in the test split. Retrain before "
            "you evaluate a model."
        )
    return Report(f"Now {', '.join(parts)}.", dict(sizes), [*notes, *overlap_notes(project)])


def _unmet_shares(
    every: Mapping[int, DocumentSummary], dealt: Mapping[int, str], shares: Mapping[str, float]
) -> list[str]:
    """Returns a note for the languages whose sentences are far from the shares, if there are any."""
    sizes: dict[str, Counter[str]] = defaultdict(Counter)
    for id_, split in dealt.items():
        sizes[every[id_].language][split] += every[id_].sentences
    missed = defaultdict(list)
    for language, found in sorted(sizes.items()):
        if found.total() and not meets_shares(found, shares):
            outcome = "/".join(f"{100 * found[split] / found.total():.0f}" for split in SPLITS)
            if empty := [split for split in SPLITS if shares[split] and not found[split]]:
                outcome += f" (nothing for {' and '.join(empty)})"
            missed[outcome].append(language)
    if not missed:
        return []
    wanted = "/".join(f"{share:g}" for share in shares.values())
    outcomes = "; ".join(f"{outcome} in {' and '.join(languages)}" for outcome, languages in missed.items())
    return [
        f"The shares {wanted} cannot be met with these documents and this seed, since a text is never "
        f"divided between splits. The sentences come out as {outcomes}. Break long documents where a new "
        "text begins, or try another seed."
    ]


def _dealt(
    every: Mapping[int, DocumentSummary], digests: Mapping[int, str], shares: Mapping[str, float], seed: int
) -> Iterator[tuple[int, str]]:
    # Copies of one text stay together too, as do the parts of a talk, which share its name.
    copy = {digest: id_ for id_, digest in digests.items()}
    part = {(document.name, document.language): document.id for document in every.values()}
    joined = [
        (document.id, other)
        for document in every.values()
        for other in (
            *document.translations,
            copy[digests[document.id]],
            part[document.name, document.language],
        )
    ]
    by_languages = defaultdict(list)
    # Sorted by the texts' digests, so that the order of importing makes no difference.
    for family in families(sorted(every, key=digests.__getitem__), joined):
        by_languages[frozenset(every[id_].language for id_ in family)].append(family)
    for alike in by_languages.values():
        splits = deal([sum(every[id_].sentences for id_ in family) for family in alike], shares, seed)
        yield from ((id_, split) for family, split in zip(alike, splits, strict=True) for id_ in family)


def chosen_of(every: Mapping[int, DocumentSummary], ids: Sequence[int]) -> list[DocumentSummary]:
    if not ids:
        raise DiscotoolError("Choose the documents first.")
    if not all(id_ in every for id_ in ids):
        raise DiscotoolError(
            "Some of these documents are no longer in the project. Check the list of documents and try again."
        )
    return [every[id_] for id_ in dict.fromkeys(ids)]


def _require_language_fits(
    every: Mapping[int, DocumentSummary],
    digests: Mapping[int, str],
    chosen: Sequence[DocumentSummary],
    language: str,
) -> None:
    there = {digests[document.id]: document for document in every.values() if document.language == language}
    alike = {document.id for document in every.values() if document.language == language} | {
        document.id for document in chosen
    }
    for document in (document for document in chosen if document.language != language):
        if digests[document.id] in there:
            raise DiscotoolError(
                f"Document {there[digests[document.id]].id} is the same text in {language} as document "
                f"{document.id}. Remove one of the two."
            )
        if not alike.isdisjoint(document.translations):
            raise DiscotoolError(f"{document.name} and its translation cannot both be in {language}.")


def _require_free_names(
    every: Mapping[int, DocumentSummary],
    chosen: Sequence[DocumentSummary],
    names: Sequence[str],
    language: str | None,
) -> None:
    ids = {document.id for document in chosen}
    taken = {(document.name, document.language) for document in every.values() if document.id not in ids}
    for document, name in zip(chosen, names, strict=True):
        if name != document.name and (name, language or document.language) in taken:
            raise DiscotoolError(
                f"Another {language or document.language} document is called {name}. Choose another name."
            )


def title_of(chosen: Sequence[DocumentSummary]) -> str:
    return counted(len(chosen), "document") if chosen[1:] else chosen[0].name


def _step_name(
    chosen: Sequence[DocumentSummary],
    name: str | None,
    language: str | None,
    split: str | None,
    metadata: Mapping[str, str],
) -> str:
    title = title_of(chosen)
    names = [
        text
        for given, text in (
            (name, f"Rename {title} to {name}"),
            (language, f"Set the language of {title} to {language}"),
            (split, f"Move {title} to {split}"),
            (metadata, f"Set {', '.join(metadata)} of {title}"),
        )
        if given
    ]
    return names[0] if len(names) == 1 else f"Change {title}"
