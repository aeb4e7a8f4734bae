"""Merges in other projects and PDTB folders that have the same texts."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.questions import Answers, Question, Unanswered, WhoseWork
from discotool.corpus.team.text_history import TextHistory
from discotool.corpus.text.notes import Note, condensed
from discotool.formats.pdtb.versions import carried_over
from discotool.project.file import annotators
from discotool.project.file.backing_up import backed_up
from discotool.project.file.opening import ProjectFile
from discotool.project.team import handed_models, merge_report
from discotool.project.team.merge_inputs import Folder, Inputs, OtherProject
from discotool.project.team.merge_report import MergeReport
from discotool.store.documents.documents import whole_documents
from discotool.store.merge import people, projects, returning
from discotool.store.merge.arriving import Arrival, ArrivingText
from discotool.store.merge.folders import FolderText
from discotool.store.merge.next_cycle import Contents, NextCycle
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Texts

# Where to take the other file's version: an answer to each question of a preview, the numbers of the
# questions, True for all, False for none, or None if the user has not answered.
Take = Mapping[Question, bool] | Collection[int] | bool | None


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
) -> MergeReport:
    """Merges all of `paths` in one undo step.

    `annotator` names the author of a PDTB folder, or renames the only annotator of a project.
    """
    paths = list({path.resolve(): path for path in paths}.values())
    inputs = Inputs(project, annotator, encoding)
    arriving = inputs.read(paths, progress)
    answers = _answers(project, arriving, take)
    if preview:
        progress("Merging", 0, 0)
        step = _run(project, arriving, answers, None)
    else:
        parts = handed_models.received_parts(project)
        with backed_up(project, "before a merge", progress):
            progress("Merging", 0, 0)
            step = _run(project, arriving, answers, f"Merge {', '.join(path.name for path in paths)}")
        step.warnings += handed_models.take_folders(project, paths, parts)
    return merge_report.report(step, condensed([*inputs.warnings, *step.warnings]), preview=preview)


def read_take(text: str) -> bool | list[int]:
    if text.lower() in ("all", "none"):
        return text.lower() == "all"
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise DiscotoolError(
            f"“{text}” is not a valid answer. Give all, none, or question numbers such as 1,3."
        ) from None


def _answers(project: ProjectFile, arriving: Sequence[OtherProject | Folder], take: Take) -> Answers:
    if take is None:
        return Answers({})
    if isinstance(take, bool):
        return Answers({}, otherwise=take)
    if isinstance(take, Mapping):
        return Answers(take)
    questions = list(_run(project, arriving, Answers({}), None).answers.asked)
    if unknown := [number for number in take if not 0 < number <= len(questions)]:
        raise DiscotoolError(
            f"This merge has no question {unknown[0]}. The number of questions is {len(questions):,}."
        )
    return Answers({questions[number - 1]: True for number in take}, otherwise=False)


def _run(
    project: ProjectFile, arriving: Sequence[OtherProject | Folder], answers: Answers, name: str | None
) -> Merge:
    """Runs the merge as the undo step `name`. If `name` is None, it is a dry run and is rolled back."""
    is_blind = annotators.is_blind(project)
    with suppress(_OnlyLooking), project.store.write() as connection:
        step = Merge(connection, project.store.annotator, answers)
        texts = Texts(step)
        for other in arriving:
            if isinstance(other, Folder):
                strangers = _take_folder(step, texts, other)
            elif is_blind and not projects.is_by_our_annotator(step, other.arrival):
                raise DiscotoolError("This hand-out is blind, so nobody else's work can be merged into it.")
            else:
                if other.contents and not other.arrival.is_feedback:
                    _take_next_cycle(step, other.arrival, other.contents, str(other.path))
                    # That may have added documents.
                    texts = Texts(step)
                strangers = projects.take_project(step, texts, other.arrival, str(other.path))
            step.warnings += [
                Note(f"{text} in {other.path} is not in this project, and was left out.", "stranger", text)
                for text in strangers
            ]
        if name is None:
            raise _OnlyLooking
        if any(question.needs_answer for question in answers.unanswered):
            raise Unanswered(list(answers.asked))
        step.journal.unaffected = step.changed_documents - step.documents
        step.journal.record(name, whole_documents(connection, step.changed_documents))
    return step


def _take_next_cycle(step: Merge, arrival: Arrival, contents: Contents, file: str) -> None:
    """Takes what a hand-out holds besides work, if it is for the annotator of this one."""
    if projects.is_by_our_annotator(step, arrival):
        NextCycle(step, arrival, contents, file).take()
    elif not any(person.has_worked for person in arrival.authors):
        names = ", ".join(person.name for person in arrival.authors)
        raise DiscotoolError(
            f"{file} was handed out to {names}, and is no sequel to this file. Open it instead."
        )


def _take_folder(step: Merge, texts: Texts, folder: Folder) -> list[str]:
    """Merges a PDTB folder, and returns the names of its annotated texts that are not in this project."""
    by_text = defaultdict(list)
    for talk in folder.talks:
        by_text[talk.text].append(talk)
    file = str(folder.path)
    found = []
    strangers = []
    for text, talks in by_text.items():
        has_work = any(talk.relations for talk in talks)
        if home := texts.home_of(
            ArrivingText(name=talks[0].name, history=TextHistory(text)), file, has_work=has_work
        ):
            found.append((home, talks))
        elif has_work:
            strangers.append(talks[0].name)
    if not found:
        raise texts.nothing_found(file)
    provenance = returning.Provenance(step.connection, folder.path)
    likenesses = [provenance.likeness(home, talks) for home, talks in found]
    has_author = folder.is_named_by_user or people.last_author(step, folder.path.resolve())
    if not has_author and returning.looks_like_ours(likenesses):
        raise WhoseWork(file, returning.likeliest_author(likenesses))
    person = people.of_folder(step, folder.path.resolve(), folder.annotator, is_given=folder.is_named_by_user)
    changes_before = step.journal.count
    for (home, talks), likeness in zip(found, likenesses, strict=True):
        FolderText(step, home, person, file).take(talks, carried_over, likeness)
    if step.journal.count > changes_before:
        step.journal.note_edit(person.id)
    return strangers
