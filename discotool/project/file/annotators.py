"""Who is annotating, and whose labels count."""

import getpass

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD, GoldPolicy, is_other_copy
from discotool.corpus.text.spelling import name_among
from discotool.project.file.opening import ProjectFile, get_setting
from discotool.project.reports import Report
from discotool.store.core.rows import annotator_id, annotator_names
from discotool.store.core.settings import BLIND, FEEDBACK
from discotool.store.team import annotators


def current(project: ProjectFile) -> str:
    with project.store.read() as connection:
        return annotator_names(connection)[project.store.annotator]


def person(project: ProjectFile) -> str:
    """Returns the name of the person at work, even while the current layer is the gold."""
    with project.store.read() as connection:
        return annotator_names(connection)[annotators.person(connection, project.store.annotator)]


def in_order(project: ProjectFile) -> list[str]:
    """Returns the annotators' names in the order in which Adjudicate numbers them."""
    return sorted(set(with_work(project)) - {GOLD}, key=lambda name: (is_other_copy(name), name))


def is_hand_out(project: ProjectFile) -> bool:
    return get_setting(project, BLIND) is not None


def has_feedback(project: ProjectFile) -> bool:
    """Whether this is a feedback file, whose rulings were made elsewhere and are read-only."""
    return bool(get_setting(project, FEEDBACK))


def with_work(project: ProjectFile) -> list[str]:
    with project.store.read() as connection:
        return annotators.with_work(connection)


def is_unnamed(project: ProjectFile) -> bool:
    """Whether the annotator still has the default name, which is that of the computer's user account."""
    return current(project) == getpass.getuser() and not is_blind(project)


def is_blind(project: ProjectFile) -> bool:
    return bool(get_setting(project, BLIND))


def require_sighted(project: ProjectFile) -> None:
    if is_blind(project):
        raise DiscotoolError("This hand-out is blind, so it cannot show suggestions or anybody else's work.")


def state(project: ProjectFile) -> object:
    """Returns a value that changes whenever anybody's work changes."""
    with project.store.read() as connection:
        return annotators.total_edits(connection), sorted(annotator_names(connection).values())


def describe(project: ProjectFile) -> Report:
    me = current(project)
    names = sorted({me, *with_work(project)})
    lines = (f"{name} (annotating now)" if name == me else name for name in names)
    return Report("\n".join(lines), {"annotator": me, "annotators": names, "blind": is_blind(project)})


def work_as(project: ProjectFile, name: str) -> None:
    """Switches to editing the layer of `name`. A new name starts an empty layer."""
    name = tidy_name(name)
    if name != current(project):
        require_sighted(project)
        if name == GOLD and has_feedback(project):
            raise DiscotoolError(
                "This file holds only the feedback on your work. The gold is in the lead's project."
            )
    with project.store.write() as connection:
        chosen = annotator_id(connection, name)
        if chosen != project.store.annotator:
            annotators.switch(connection, project.store.annotator, chosen)


def rename(project: ProjectFile, name: str) -> None:
    name = tidy_name(name)
    with project.store.write() as connection:
        names = annotator_names(connection)
        old_name = names[project.store.annotator]
        if name != old_name and (name in names.values() or GOLD in (name, old_name)):
            raise DiscotoolError(
                f"The annotator cannot be renamed to “{name}”. Either that name is taken, or this would "
                "rename the gold, whose name is fixed."
            )
        annotators.rename(connection, project.store.annotator, name)


def gold_policy(project: ProjectFile, prefer: str | None = None, only: str | None = None) -> GoldPolicy:
    return GoldPolicy(prefer=prefer and known_name(project, prefer), only=only and known_name(project, only))


def known_name(project: ProjectFile, name: str) -> str:
    """Returns the name as the project spells it. Raises if no such annotator has any work."""
    names = with_work(project)
    if (known := name_among(names, name)) is not None:
        return known
    raise DiscotoolError(
        f"“{name}” has no work in this project. Annotators with work: {', '.join(names) or 'none yet'}."
    )


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise DiscotoolError("Give the annotator's name.")
    return GOLD if name.casefold() == GOLD else name
