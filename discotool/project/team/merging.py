"""Takes in other projects and PDTB folders with the same texts."""

import shutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import NAMESPACE_URL, uuid5

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import IMPORT
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.coverage import annotated_sentences, unfinished_note
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.text.documents import Covers, Document, Status
from discotool.corpus.text.notes import condensed
from discotool.formats import pdtb
from discotool.project.file.backing_up import back_up
from discotool.project.file.opening import ProjectFile, languages, open_project
from discotool.project.reports import Report, counted
from discotool.project.talks.schemes import project_scheme
from discotool.project.team.annotators import require_sighted, tidy_name
from discotool.store.core.rows import digest, relation_fields
from discotool.store.documents.documents import whole_documents
from discotool.store.team.annotator_changes import (
    AnnotatorChanges,
    DocumentChanges,
    Text,
    read_annotator_changes,
)
from discotool.store.team.merging import Merge

COUNTS = ("added", "changed", "deleted", "reviewed")


class _OnlyLooking(Exception):
    """Rolls the transaction back."""


def merge(
    project: ProjectFile,
    paths: Sequence[Path],
    progress: Progress = silent,
    *,
    annotator: str | None = None,
    encoding: str = "utf-8",
    preview: bool = False,
) -> Report:
    """All of `paths` in one undo step. `annotator` names the author of a folder, or a project's only one."""
    require_sighted(project)
    scheme, arriving, warnings = project_scheme(project), list[tuple[Path, AnnotatorChanges]](), list[str]()
    for done, path in enumerate(paths):
        progress("Reading", done, len(paths))
        if path.resolve() == project.path.resolve():
            raise DiscotoolError(f"{path} is this project itself.")
        name = annotator and tidy_name(annotator)
        if path.is_dir():
            arriving.append(
                (path, _of_folder(project, path, name or tidy_name(path.resolve().name), encoding, warnings))
            )
        else:
            arriving += [
                (path, annotator_changes) for annotator_changes in _of_project(path, name, scheme, warnings)
            ]
    if not preview:
        back_up(project, "before a merge", progress)
    progress("Merging", 0, 0)
    with suppress(_OnlyLooking), project.store.write() as connection:
        merging = Merge(connection, project.store.annotator)
        for path, annotator_changes in arriving:
            merging.take(annotator_changes, path.name)
        if preview:
            raise _OnlyLooking
        merging.record(
            f"Merge {', '.join(path.name for path in paths)}", whole_documents(connection, merging.documents)
        )
    return _report(merging, warnings, preview=preview)


def _report(merging: Merge, warnings: list[str], *, preview: bool) -> Report:
    each = {name: {key: tally[key] for key in COUNTS} for name, tally in merging.tallies.items()}
    lines = [
        f"{name}: {counted(own['added'], 'relation')} added, {own['changed']:,} changed, {own['deleted']:,} "
        f"deleted; {counted(own['reviewed'], 'sentence')} reviewed."
        for name, own in each.items()
        if any(own.values())
    ]
    warnings += [
        f"{counted(tally['kept'], 'relation')} by {name} were edited here too, and stay as they are."
        for name, tally in merging.tallies.items()
        if tally["kept"]
    ]
    verb = "A merge would change" if preview else "Merged work on"
    head = (
        f"{verb} {counted(len(merging.documents), 'document')}."
        if merging.documents
        else "There is nothing new to merge."
    )
    figures = {key: sum(own[key] for own in each.values()) for key in COUNTS}
    figures |= {"documents": len(merging.documents)}
    return Report(
        " ".join([head, *lines]), {**figures, "annotators": each}, condensed([*warnings, *merging.warnings])
    )


def _of_project(
    path: Path, annotator: str | None, scheme: Scheme, warnings: list[str]
) -> list[AnnotatorChanges]:
    if not path.is_file():
        raise DiscotoolError(f"There is no project or folder at {path}.")
    # A copy, since opening may migrate a file, and this one is not ours.
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        if (journal := path.with_name(f"{path.name}-journal")).is_file():
            shutil.copy(journal, folder)
        try:
            with closing(open_project(copy)) as other, other.store.read() as connection:
                found = read_annotator_changes(connection)
        except DiscotoolError as error:
            raise DiscotoolError(str(error).replace(str(copy), str(path))) from error
    relations = (
        one
        for annotator_changes in found
        for document_changes in annotator_changes.by_document.values()
        for one in document_changes.relations
    )
    warnings += scheme.unknown(
        sorted({s for one in relations if not one["deleted"] for s in one["senses"]}), path.name
    )
    if annotator is None:
        return found
    working = [
        annotator_changes
        for annotator_changes in found
        if not all(document_changes.is_empty for document_changes in annotator_changes.by_document.values())
    ]
    if len(working) > 1:
        raise DiscotoolError(f"{path} has several annotators, so they keep their names. Leave the name out.")
    return [replace(annotator_changes, annotator=annotator, uuid=None) for annotator_changes in working]


def _of_folder(
    project: ProjectFile, path: Path, annotator: str, encoding: str, warnings: list[str]
) -> AnnotatorChanges:
    if not (roots := pdtb.find_roots(path)):
        raise DiscotoolError(f"{path} is not a PDTB folder: it needs raw/ beside ann/.")
    scheme, language, by_document = (
        project_scheme(project),
        next(iter(languages(project)), "en"),
        dict[Text, DocumentChanges](),
    )
    first: dict[str, Text] = {}
    # Each text with the relations of all its files.
    annotated: dict[Text, Document] = {}
    for entry in (entry for root in roots for entry in pdtb.list_entries(root)):
        talk = pdtb.read(entry, language, scheme, warnings, encoding=encoding)
        text = first.setdefault(digest(talk.text), Text(talk.name, None, digest(talk.text)))
        document_changes = by_document.setdefault(text, DocumentChanges())
        document_changes.relations += _with_uuids(talk, f"{annotator} {text.digest} {talk.name}")
        document_changes.files.add(talk.name)
        if talk.covers:
            annotated.setdefault(text, replace(talk, relations=[])).relations += talk.relations
    for text, talk in annotated.items():
        extents = tuple(sentence.extent for sentence in talk.sentences)
        done = annotated_sentences(extents, talk.relations)
        review = {"status": Status.REVIEWED, "covers": Covers.ALL, "changed": time.time()}
        by_document[text].reviews = [
            {"start": extents[n][0], "end": extents[n][1], **review} for n in sorted(done)
        ]
        if left := len(extents) - len(done):
            warnings.append(unfinished_note(talk.source, left, len(extents)))
    return AnnotatorChanges("a PDTB folder", annotator, None, None, by_document)


def _with_uuids(talk: Document, seed: str) -> Iterator[dict[str, object]]:
    """A record has no id, so it is known by its place: an edit of its sense is then a change, and no more."""
    seen: Counter[object] = Counter()
    for relation in talk.relations:
        seen[relation.place] += 1
        uuid = str(uuid5(NAMESPACE_URL, f"{seed} {relation.place} {seen[relation.place]}"))
        yield relation_fields(relation) | {"uuid": uuid, "origin": IMPORT, "deleted": False, "via": talk.name}
