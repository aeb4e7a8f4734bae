"""A small project for one annotator, to be merged back."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from discotool.corpus.errors import DiscotoolError, Disputed
from discotool.corpus.team import feedback
from discotool.corpus.team.layers import GOLD, GoldPolicy, RelationVersion
from discotool.formats.atomic_write import draft_of
from discotool.project.file import annotators
from discotool.project.file.layers import annotated_documents, annotations_of
from discotool.project.file.opening import WORKSPACE, ProjectFile, get_setting, open_project
from discotool.project.reports import Report, counted
from discotool.store.core.settings import write_setting
from discotool.store.merge import handouts
from discotool.store.merge.handouts import HandOut


def require_possible(path: Path, name: str, chosen: bool) -> None:
    if name == GOLD:
        raise DiscotoolError(
            "“gold” cannot be used as an annotator's name here. Give the name of the person who will get "
            "the file."
        )
    if path.exists():
        raise DiscotoolError(f"{path} exists already, and may hold somebody's work. Choose another name.")
    if not chosen:
        raise DiscotoolError("Choose some documents, or some rows of the queue.")


def hand_out(
    project: ProjectFile,
    path: Path,
    annotator: str,
    documents: Sequence[int] = (),
    rows: Sequence[int] = (),
    *,
    blind: bool = False,
    check: str | None = None,
) -> Report:
    """Writes a hand-out with `documents` and their translations, and queue `rows` with their whole texts.

    `check` names the annotator, or the gold, whose relations the recipient is to check.
    """
    name = annotators.tidy_name(annotator)
    with project.store.read() as connection:
        ids = sorted({*rows, *handouts.rows_of_documents(connection, documents)})
        texts = handouts.documents_of_rows(connection, ids)
        is_whole = set(handouts.rows_of_documents(connection, texts)) == set(ids)
        is_talk = is_whole and not any(handouts.is_line_for_line(connection, id_) for id_ in texts[:2])
    require_possible(path, name, bool(ids))
    if check and blind:
        raise DiscotoolError("A checker sees the work to check, so the file cannot be blind.")
    given = _to_check(project, texts, name, check) if check else []
    in_talk = is_talk or (is_whole and get_setting(project, WORKSPACE) == "talk")
    with _writing(project, path, name, ids, "talk" if in_talk else "pairs") as out:
        out.copy_texts(blind=blind)
        out.copy_guidelines(whole=bool(check))
        out.copy_own_work()
        out.give_to_check(given)
        out.finish(blind=blind, checks=bool(check))
    how = ""
    if check:
        how = f", with {counted(len(given), 'relation')} to check"
    elif blind:
        how = ", blind"
    summary = (
        f"Wrote {path} for {name}{how}: {counted(len(ids), 'queue row')} in "
        f"{counted(len(texts), 'document')}. Merge it when it comes back."
    )
    figures = {"files": [str(path)], "documents": len(texts), "rows": len(ids), "blind": blind}
    return Report(summary, figures | {"to_check": len(given)})


def return_feedback(
    project: ProjectFile, path: Path, annotator: str, documents: Sequence[int] = ()
) -> Report:
    """Writes a hand-out with the annotator's work and the rulings on it.

    It holds those of `documents`, or of all documents, that they have worked on or were handed.
    """
    name = annotators.known_name(project, annotator)
    require_possible(path, name, True)
    annotated = annotations_of(project, documents) if documents else annotated_documents(project)
    remarks = {
        annotations.id: found for annotations in annotated if (found := feedback.remarks(annotations, name))
    }
    if not remarks:
        raise DiscotoolError(
            f"There is no feedback for {name}: no ruling differs from their work or gives a reason."
        )
    with project.store.read() as connection:
        handed = handouts.handed_to(connection, name)
        if documents:
            handed.intersection_update(documents)
        theirs = sorted(
            handed.union(annotations.id for annotations in annotated if name in annotations.layers)
        )
        ids = handouts.rows_of_documents(connection, theirs)
    lead = annotators.person(project)
    with _writing(project, path, name, ids, "adjudicate") as out:
        out.copy_texts(blind=False)
        out.copy_guidelines(whole=True)
        out.copy_own_work()
        out.add_feedback(remarks, lead)
        out.finish(blind=False, checks=False)
    count = sum(map(len, remarks.values()))
    summary = (
        f"Wrote {path} for {name}: their work on {counted(len(theirs), 'document')}, with "
        f"{counted(count, 'ruling')}. They can open it, or merge it into their own file."
    )
    return Report(summary, {"files": [str(path)], "documents": len(theirs), "rulings": count})


@contextmanager
def _writing(
    project: ProjectFile, path: Path, name: str, ids: Sequence[int], workspace: str
) -> Iterator[HandOut]:
    with (
        draft_of(path, overwrite=False) as draft,
        closing(open_project(draft, create=True, annotator=name)) as out,
        project.store.write() as source,
        out.store.write() as target,
    ):
        write_setting(target, WORKSPACE, workspace)
        yield HandOut(source, target, name, ids)


def _to_check(
    project: ProjectFile, documents: Sequence[int], checker: str, whose: str
) -> list[RelationVersion]:
    is_gold = annotators.tidy_name(whose) == GOLD
    policy = GoldPolicy() if is_gold else annotators.gold_policy(project, only=whose)
    versions = []
    for annotations in annotations_of(project, documents):
        if checker in annotations.layers:
            raise DiscotoolError(
                f"{checker} has work on {annotations.name} already, and so cannot check it. Choose another "
                "checker, or make an ordinary hand-out."
            )
        try:
            versions += policy.labels(annotations)
        except Disputed as error:
            raise DiscotoolError(
                f"{error.reason} Adjudicate first, or have one annotator's work checked."
            ) from error
    if not versions:
        raise DiscotoolError("These documents have no relations to check yet.")
    return versions
