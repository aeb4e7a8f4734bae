"""What a person does about problems. Each function is one transaction and one undo step."""

from collections.abc import Collection, Sequence

from discotool.corpus.changes import Changes
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.spans import Place
from discotool.corpus.validation.problems import Problem
from discotool.corpus.validation.rules import Rule
from discotool.project.file.backing_up import before_bulk_edit
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.store.edits import problems as edits
from discotool.store.edits.annotations import Edit
from discotool.store.edits.writes import places_of
from discotool.store.journal.journal import Journal
from discotool.store.talks.dismissals import load_dismissals


def mend(project: ProjectFile, problems: Sequence[Problem]) -> Changes | None:
    """Makes the mends of those problems that have one. They must be of the layer that is being edited."""
    plain = [problem for problem in problems if problem.mend]
    if not plain:
        raise DiscotoolError("No one mend is plainly right here. Change the relation in Talk.")
    first = plain[0]
    name = f"Mend {counted(len(plain), 'problem')}"
    if len(plain) > 1:
        before_bulk_edit(project)
    elif first.mend:
        name = f"Mend: {first.mend.title}"
    places: list[Place] = [
        place
        for problem in plain
        if problem.item
        for place in places_of(problem.document_id, problem.item.relation)
    ]
    with project.store.gesture() as connection:
        edit = Edit(connection, project.store.annotator)
        ids = edits.mend(edit, plain)
        return edit.record(name, list(dict.fromkeys(places)), relation_id=ids[0])


def dismiss(project: ProjectFile, problems: Sequence[Problem], reason: str) -> Changes | None:
    """Says that these warnings are no mistakes."""
    require_warnings(problems)
    if not reason.strip():
        raise DiscotoolError("Say why it is right as it is, for those who check the corpus later.")
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        edits.dismiss(journal, problems, reason.strip())
        return _record(journal, f"Dismiss {counted(len(problems), 'warning')}", problems)


def require_warnings(problems: Sequence[Problem]) -> None:
    if any(problem.is_error for problem in problems):
        raise DiscotoolError("An error cannot be dismissed. Mend it, or turn its rule off.")


def restore(project: ProjectFile, problems: Sequence[Problem]) -> Changes | None:
    """Takes back the dismissals of these warnings, whoever made them."""
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        edits.revoke(journal, (dismissal for problem in problems for dismissal in problem.dismissals))
        return _record(journal, f"Restore {counted(len(problems), 'warning')}", problems)


def switch_rules(
    project: ProjectFile, *, on: Collection[Rule] = (), off: Collection[Rule] = ()
) -> Changes | None:
    """Turns rules on and off, for everybody who works on the project."""
    if both := [rule for rule in on if rule in off]:
        raise DiscotoolError(f"The rule “{both[0]}” cannot be turned both on and off.")
    with project.store.gesture() as connection:
        journal = Journal(connection, project.store.annotator)
        standing = [dismissal for dismissal in load_dismissals(connection) if dismissal.document_id is None]
        edits.revoke(journal, (dismissal for dismissal in standing if dismissal.rule in on))
        are_off = {dismissal.rule for dismissal in standing}
        edits.turn_off(journal, (rule for rule in dict.fromkeys(off) if rule not in are_off))
        parts = [f"{', '.join(rules)} {way}" for way, rules in (("on", on), ("off", off)) if rules]
        return journal.record(f"Turn {' and '.join(parts)}", [])


def _record(journal: Journal, name: str, problems: Sequence[Problem]) -> Changes | None:
    """Undo goes to the first of the problems."""
    places: list[Place] = [(problem.document_id, *problem.span[0]) for problem in problems[:1]]
    return journal.record(name, places, relation_id=problems[0].relation_id if problems else None)
