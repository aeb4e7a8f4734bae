"""Undo and redo, and freeing the disk space that removed documents take up."""

from discotool.corpus.changes import Changes
from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core import sweeping
from discotool.store.journal import journal
from discotool.store.journal.journal import Step
from discotool.store.journal.text_histories import TextHistories


def next_step(project: ProjectFile, *, redo: bool = False) -> Step | None:
    with project.store.read() as connection:
        return journal.next_step(connection, redo=redo)


def undo(project: ProjectFile, *, redo: bool = False) -> Changes | None:
    """Undoes the last step, or with `redo` redoes the last undone step. Returns None if there is no step."""
    with project.store.gesture() as connection:
        step = journal.next_step(connection, redo=redo)
        return journal.replay(connection, project.store.annotator, step, redo=redo) if step else None


def report_undo(project: ProjectFile, *, redo: bool) -> Report:
    if (changes := undo(project, redo=redo)) is None:
        raise DiscotoolError(f"There is nothing to {'redo' if redo else 'undo'}.")
    return Report(f"{'Redone' if redo else 'Undone'}: {changes.name}", {"step": changes.name})


def sweep(project: ProjectFile, progress: Progress = silent) -> None:
    """Deletes the documents that no undo or redo can bring back."""
    sweeping.sweep(project.store, progress)


def held_back(project: ProjectFile) -> tuple[int, int]:
    """Returns how many removed documents are kept, and how many steps `free_room` would forget."""
    with project.store.read() as connection:
        return sweeping.held_back(connection)


def free_room(project: ProjectFile, progress: Progress = silent) -> Report:
    """Permanently deletes removed documents, and the undo steps that could bring them back."""
    before = project.path.stat().st_size
    with project.store.write() as connection:
        documents, steps = sweeping.held_back(connection)
        TextHistories(connection).detach_from_steps()
        sweeping.forget_holding_steps(connection)
    forgotten = f"{counted(steps, 'step')} can no longer be undone or redone."
    try:
        sweep(project, progress)
        project.store.shrink(rewrite=True)
    except DiscotoolError as error:
        if not steps:
            raise
        # The error's own words would say that nothing has changed.
        cause = "the disk is full or cannot be written to"
        if isinstance(error, Cancelled):
            cause = "the work was stopped"
        if held_back(project) == (0, 0):
            rest = f"The file could not be made smaller, since {cause}."
        else:
            rest = f"Their room is not all free yet, since {cause}. Free room again to finish."
        raise DiscotoolError(f"The removed documents are gone for good, and {forgotten} {rest}") from error
    freed = max(0, before - project.path.stat().st_size)
    summary = (
        f"Permanently deleted {counted(documents, 'removed document')}, and freed {freed / 1e6:,.1f} MB."
    )
    if steps:
        summary += f" {forgotten}"
    return Report(summary, {"deleted": documents, "forgotten_steps": steps, "freed_bytes": freed})
