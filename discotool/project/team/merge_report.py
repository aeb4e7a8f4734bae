"""The report of a merge: what it changed, what it could not settle, and its questions for the user."""

from collections.abc import Iterator

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.team.layers import other_copy
from discotool.corpus.team.questions import Answers
from discotool.project.reports import Report, counted
from discotool.store.merge.step import Merge

COUNTS = ("added", "changed", "deleted", "reviewed")
_MOST_LISTED = 30
_REMARKS = {
    "twice": (
        "relation",
        "{name} worked on {count} in two copies. Both versions are here, the second as “{copy}”. "
        "Adjudicate shows where they differ.",
    ),
    "spared": (
        "relation",
        "{name} deleted {count} in one copy of the file, but made changes there in another copy. The "
        "changed version stays.",
    ),
    "overruled": (
        "case",
        "{name} now disagrees with the gold in {count} that had been adjudicated. The gold stays.",
    ),
    "challenged": (
        "case",
        "{name} has checked {count} of the gold and disagrees. Open Adjudicate to decide again.",
    ),
    "unpaired": (
        "word link",
        "Left out: {count} by {name}, between sentences that are not paired in this project.",
    ),
}


def require_answers(answers: Answers) -> None:
    if not answers.are_given and any(question.needs_answer for question in answers.asked):
        lines = [
            "This project and the other file corrected the same words differently, so nothing was merged.",
            *_listed(answers),
        ]
        raise DiscotoolError("\n".join(lines), Remedy.TAKE)


def report(step: Merge, warnings: list[str], *, preview: bool) -> Report:
    each = {name: {key: tally[key] for key in COUNTS} for name, tally in step.tallies.items()}
    verb = "A merge would change" if preview else "Merged work on"
    lines = [
        f"{verb} {counted(len(step.documents), 'document')}."
        if step.documents
        else "There is nothing new to merge."
    ]
    lines += [
        f"{name}: {counted(own['added'], 'relation')} added, {own['changed']:,} changed, {own['deleted']:,} "
        f"deleted; {counted(own['reviewed'], 'sentence')} reviewed."
        for name, own in each.items()
        if any(own.values())
    ]
    if step.corrected:
        lines.append(f"The text gets {counted(len(step.corrected), 'correction')}.")
    remarks = [
        text.format(name=name, count=counted(tally[key], noun), copy=other_copy(name, 1))
        for name, tally in step.tallies.items()
        for key, (noun, text) in _REMARKS.items()
        if tally[key]
    ]
    answers = step.answers
    if answers.asked and not answers.are_given:
        head = (
            f"In {counted(len(answers.asked), 'place')}, a merged file differs from this project, and this "
            "project's version was kept."
        )
        remarks.append(Advised("\n".join([head, *_listed(answers)]), Remedy.TAKE))
    questions = [
        {key: getattr(one, key) for key in ("kind", "file", "document", "here", "there", "needs_answer")}
        | {"taken": taken}
        for one, taken in answers.asked.items()
    ]
    figures = {key: sum(own[key] for own in each.values()) for key in COUNTS}
    figures |= {"documents": len(step.documents), "corrections": len(step.corrected)}
    return Report(
        " ".join(lines), {**figures, "annotators": each, "questions": questions}, [*warnings, *remarks]
    )


def _listed(answers: Answers) -> Iterator[str]:
    for number, question in enumerate(list(answers.asked)[:_MOST_LISTED], start=1):
        yield f"{number:>3}. {question}"
    if len(answers.asked) > _MOST_LISTED:
        yield f"     and {len(answers.asked) - _MOST_LISTED:,} more, which the “questions” of a preview list."
