"""Merges in other projects and PDTB folders that have the same texts."""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.questions import Answers, Question
from discotool.corpus.text.notes import Note, condensed
from discotool.formats import pdtb
from discotool.formats.pdtb.versions import carried_over
from discotool.project.file import annotators
from discotool.project.file.backing_up import back_up
from discotool.project.file.opening import ProjectFile, languages, open_project
from discotool.project.file.schemes import project_scheme
from discotool.project.reports import Report
from discotool.project.team import merge_report
from discotool.store.documents.documents import whole_documents
from discotool.store.merge import people, projects
from discotool.store.merge.arriving import Arrival, Text, read_arrival
from discotool.store.merge.folders import FolderText
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Texts

# The numbers of the questions to settle in favour of the other file. True means all, False means none, and
# None means that the user has not answered.
Take = Collection[int] | bool | None


@dataclass(frozen=True)
class _Folder:
    path: Path
    annotator: str
    is_named_by_user: bool
    talks: list[Document]


class _OnlyLooking(Exception):
    """Raised to roll back the transaction of a preview."""


def merge(
    project: ProjectFile,
    paths: Sequence[Path],
    progress: Progress = silent,
    *,
    annotator: str | None = None,
    encoding: str = "utf-8",
    preview: bool = False,
    take: Take = None,
) -> Report:
    """Merges all of `paths` in one undo step.

    `annotator` names the author of a PDTB folder, or renames the only annotator of a project.
    """
    scheme, name, warnings = (
        project_scheme(project),
        annotator and annotators.tidy_name(annotator),
        list[str](),
    )
    paths, language = (
        list({path.resolve(): path for path in paths}.values()),
        next(iter(languages(project)), "en"),
    )
    arriving: list[tuple[Path, Arrival | _Folder]] = []
    for done, path in enumerate(paths):
        progress("Reading", done, len(paths))
        if path.resolve() == project.path.resolve():
            raise DiscotoolError(f"{path} is this project itself.")
        if path.is_dir():
            annotators.require_sighted(project)
            arriving += [
                (one.path, one) for one in _of_folder(path, name, language, scheme, encoding, warnings)
            ]
        else:
            arriving.append((path, _of_project(path, name, scheme, warnings)))
    arriving = _with_distinct_names(arriving)
    answers = Answers(take) if take is None or isinstance(take, bool) else _numbered(project, arriving, take)
    if not preview:
        back_up(project, "before a merge", progress)
    progress("Merging", 0, 0)
    step = _run(
        project, arriving, answers, None if preview else f"Merge {', '.join(path.name for path in paths)}"
    )
    return merge_report.report(step, condensed([*warnings, *step.warnings]), preview=preview)


def read_take(text: str) -> Take:
    if text.lower() in ("all", "none"):
        return text.lower() == "all"
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise DiscotoolError(
            f"“{text}” is not a valid answer. Give all, none, or question numbers such as 1,3."
        ) from None


def _numbered(
    project: ProjectFile, arriving: Sequence[tuple[Path, Arrival | _Folder]], numbers: Collection[int]
) -> Answers:
    questions: list[Question] = list(_run(project, arriving, Answers(), None).answers.asked)
    if unknown := [number for number in numbers if not 0 < number <= len(questions)]:
        raise DiscotoolError(
            f"This merge has no question {unknown[0]}. The number of questions is {len(questions):,}."
        )
    return Answers({questions[number - 1] for number in numbers})


def _run(
    project: ProjectFile,
    arriving: Sequence[tuple[Path, Arrival | _Folder]],
    answers: Answers,
    name: str | None,
) -> Merge:
    """Runs the merge as the undo step `name`. If `name` is None, it is a dry run and is rolled back."""
    is_blind = annotators.is_blind(project)
    with suppress(_OnlyLooking), project.store.write() as connection:
        step = Merge(connection, project.store.annotator, answers)
        texts = Texts(step)
        for path, one in arriving:
            if isinstance(one, _Folder):
                strangers = _take_folder(step, texts, one)
            elif is_blind and not projects.is_own(step, one):
                raise DiscotoolError("This hand-out is blind, so nobody else's work can be merged into it.")
            else:
                strangers = projects.take_project(
                    step, texts, one, str(path), for_reading=projects.is_own(step, one)
                )
            step.warnings += [
                Note(f"{own} in {path} is not in this project, and was left out.", "stranger", own)
                for own in strangers
            ]
        if name is None:
            raise _OnlyLooking
        merge_report.require_answers(answers)
        step.record(name, whole_documents(connection, step.documents))
    return step


def _take_folder(step: Merge, texts: Texts, folder: _Folder) -> list[str]:
    """Merges a PDTB folder, and returns the names of its annotated texts that are not in this project."""
    by_text, strangers, file = defaultdict(list), [], str(folder.path)
    for talk in folder.talks:
        by_text[talk.text].append(talk)
    who, name = people.of_folder(
        step, folder.path.resolve(), folder.annotator, is_given=folder.is_named_by_user
    )
    count, is_any_here = step.count, False
    for text, talks in by_text.items():
        has_work = any(talk.relations for talk in talks)
        if home := texts.home_of(Text(talks[0].name, None, text), file, id_=None, via=(), has_work=has_work):
            FolderText(step, home, who, file, step.tallies[name]).take(talks, carried_over)
            is_any_here = True
        elif has_work:
            strangers.append(talks[0].name)
    if not is_any_here:
        raise DiscotoolError(f"{file} holds none of this project's texts. Import it instead.")
    if step.count > count:
        step.note_edit(who)
    return strangers


def _of_project(path: Path, annotator: str | None, scheme: Scheme, warnings: list[str]) -> Arrival:
    if not path.is_file():
        raise DiscotoolError(f"There is no project or folder at {path}.")
    # Work on a copy, since opening may migrate the file, which belongs to somebody else.
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        if (journal := path.with_name(f"{path.name}-journal")).is_file():
            shutil.copy(journal, folder)
        try:
            with closing(open_project(copy)) as other, other.store.read() as connection:
                found = read_arrival(connection)
        except DiscotoolError as error:
            raise DiscotoolError(str(error).replace(str(copy), str(path))) from error
    rows = (row for one in found.annotators for work in one.works.values() for row in work.relations)
    warnings += scheme.unknown(
        sorted({s for row in rows if not row["deleted"] for s in row["senses"]}), path.name
    )
    if annotator is None:
        return found
    working = [
        one for one in found.annotators if one.has_worked and not (found.is_feedback and one.name == GOLD)
    ]
    if len(working) > 1:
        raise DiscotoolError(
            f"{path} holds the work of several annotators, so it cannot be merged under one name. Merge it "
            "without giving an annotator."
        )
    return replace(found, annotators=[replace(one, name=annotator, uuid=None) for one in working])


def _of_folder(
    path: Path, annotator: str | None, language: str, scheme: Scheme, encoding: str, warnings: list[str]
) -> list[_Folder]:
    """Reads a PDTB folder. If its subfolders mostly annotate the same files, each is a separate annotator."""
    if not (roots := pdtb.find_roots(path)):
        raise DiscotoolError(f"{path} is not a PDTB folder: it needs raw/ beside ann/.")
    parts: dict[Path, list[Document]] = defaultdict(list)
    for root in roots:
        entries = pdtb.list_entries(root)
        own = parts[path.joinpath(*root.relative_to(path).parts[:1])]
        own += [pdtb.read(entry, language, scheme, warnings, encoding=encoding) for entry in entries]
    files = Counter(
        key
        for talks in parts.values()
        for key in {(talk.source, talk.text) for talk in talks if talk.relations}
    )
    if 2 * sum(count > 1 for count in files.values()) <= len(files):
        parts = {path: [talk for talks in parts.values() for talk in talks]}
    elif annotator:
        raise DiscotoolError(
            f"The folders in {path} annotate the same texts, so they seem to be the work of several people. "
            "Merge each folder separately, with its annotator's name."
        )
    return [
        _Folder(own, annotator or annotators.tidy_name(own.resolve().name), bool(annotator), talks)
        for own, talks in parts.items()
    ]


def _with_distinct_names(
    arriving: list[tuple[Path, Arrival | _Folder]],
) -> list[tuple[Path, Arrival | _Folder]]:
    """Tells like-named folders apart by their parents: anna/corpus and ben/corpus become anna and ben."""
    namesakes = defaultdict(list)
    for path, one in arriving:
        if isinstance(one, _Folder) and not one.is_named_by_user:
            namesakes[one.annotator].append(path.resolve())
    names = {
        path: annotators.tidy_name(
            " ".join(path.parent.relative_to(os.path.commonpath(own)).parts or [path.name])
        )
        for own in namesakes.values()
        if len(own) > 1 and len({path.anchor for path in own}) == 1
        for path in own
        if path.parent.is_relative_to(os.path.commonpath(own))
    }
    return [
        (
            path,
            replace(one, annotator=names.get(path.resolve(), one.annotator))
            if isinstance(one, _Folder)
            else one,
        )
        for path, one in arriving
    ]
