"""The report of a merge: what it changed, what it could not settle, and its questions for the user."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from discotool.corpus.errors import Advised, Remedy
from discotool.corpus.team.layers import other_copy
from discotool.corpus.team.merge_tally import Tally
from discotool.corpus.team.questions import Question, numbered
from discotool.project.reports import Report, counted
from discotool.store.merge.step import Merge


@dataclass(frozen=True, kw_only=True)
class MergeReport(Report):
    # By the annotator's name.
    tallies: Mapping[str, Tally]
    documents: int
    corrections: int
    # Each question, and whether the file's version was taken.
    questions: Mapping[Question, bool]
    # The warnings, but for the list of questions.
    notes: list[str]
    # Sentences on what is finished, and on what a later hand-out brings.
    news: list[str]


def report(merge: Merge, warnings: list[str], *, preview: bool) -> MergeReport:
    notes = list(warnings)
    for name, tally in merge.tallies.items():
        notes += _notes_on(name, tally)
    everything = list(notes)
    if unanswered := merge.answers.unanswered:
        reason = (
            f"In {counted(len(unanswered), 'place')}, a merged file differs from this project, and this "
            f"project's version was kept.\n{numbered(list(merge.answers.asked))}"
        )
        everything.append(Advised(reason, Remedy.TAKE))
    return MergeReport(
        summary=" ".join(_summary(merge, preview=preview)),
        figures=_figures(merge),
        warnings=everything,
        tallies=dict(merge.tallies),
        documents=len(merge.changed_documents),
        corrections=merge.corrections,
        questions=merge.answers.asked,
        notes=notes,
        news=list(_news(merge)),
    )


def _summary(merge: Merge, *, preview: bool) -> Iterator[str]:
    if not merge.changed_documents:
        yield "There is nothing new to merge."
    elif preview:
        yield f"A merge would change {counted(len(merge.changed_documents), 'document')}."
    elif not any(tally.handed for tally in merge.tallies.values()):
        yield f"Merged work on {counted(len(merge.changed_documents), 'document')}."
    for name, tally in merge.tallies.items():
        if any(tally.counts.values()):
            yield (
                f"{name}: {counted(tally.added, 'relation')} added, {tally.changed:,} changed, "
                f"{tally.deleted:,} deleted; {counted(tally.reviewed, 'sentence')} reviewed."
            )
        if tally.linked:
            yield f"{name}: {counted(tally.linked, 'counterpart')} confirmed."
    if merge.corrections:
        yield f"The text gets {counted(merge.corrections, 'correction')}."
    yield from _news(merge)


def _news(merge: Merge) -> Iterator[str]:
    for name, tally in merge.tallies.items():
        if tally.finished:
            yield f"{name} has finished {counted(tally.finished, 'document')}."
        if tally.handed:
            model = f", with the model {' and '.join(tally.models)}" if tally.models else ""
            yield f"The hand-out brings {counted(tally.handed, 'document')} to annotate{model}."


def _figures(merge: Merge) -> dict[str, Any]:
    tallies = merge.tallies.values()
    return {
        "added": sum(tally.added for tally in tallies),
        "changed": sum(tally.changed for tally in tallies),
        "deleted": sum(tally.deleted for tally in tallies),
        "reviewed": sum(tally.reviewed for tally in tallies),
        "documents": len(merge.changed_documents),
        "corrections": merge.corrections,
        "annotators": {name: tally.counts for name, tally in merge.tallies.items()},
        "questions": [
            {
                "kind": question.kind.value,
                "file": question.file,
                "document": question.document,
                "here": question.here,
                "there": question.there,
                "needs_answer": question.needs_answer,
                "taken": taken,
            }
            for question, taken in merge.answers.asked.items()
        ],
    }


def _notes_on(name: str, tally: Tally) -> Iterator[str]:
    if tally.kept_twice:
        yield (
            f"{name} worked on {counted(tally.kept_twice, 'relation')} in two copies. Both versions are "
            f"here, the second as “{other_copy(name, 1)}”. Adjudicate shows where they differ."
        )
    if tally.spared:
        yield (
            f"{name} deleted {counted(tally.spared, 'relation')} in one copy of the file, but made changes "
            "there in another copy. The changed version stays."
        )
    if tally.overruled:
        yield (
            f"{name} now disagrees with the gold in {counted(tally.overruled, 'case')} that had been "
            "adjudicated. The gold stays."
        )
    if tally.challenged:
        yield (
            f"{name} has checked {counted(tally.challenged, 'case')} of the gold and disagrees. Open "
            "Adjudicate to decide again."
        )
    if tally.unpaired:
        yield (
            f"Left out: {counted(tally.unpaired, 'word link')} by {name}, between sentences that are not "
            "paired in this project."
        )
