"""Validates what a release holds, for the question before it, its warning and its card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from discotool.corpus.errors import Advised, DiscotoolError, Remedy
from discotool.corpus.progress import Progress
from discotool.corpus.publishing import Provenance, PublishedText
from discotool.corpus.validation.problems import Problem, Validation, by_rule
from discotool.corpus.validation.rules import Rule
from discotool.project.exporting.request import ExportRequest
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import counted
from discotool.project.validation.validating import Validator


class HasErrors(DiscotoolError):
    """A release was stopped so that the user can be asked. The window shows the `errors`."""

    def __init__(self, errors: Sequence[Problem]) -> None:
        super().__init__(f"Nothing was released, since the annotations have {counted(len(errors), 'error')}.")
        self.errors = errors


def validate_release(
    project: ProjectFile, request: ExportRequest, texts: Sequence[PublishedText], progress: Progress
) -> Validation:
    """Returns the problems in the sentences that are released."""
    by_id = {text.id: text for text in texts}

    def is_released(problem: Problem) -> bool:
        if problem.item and problem.item.relation.is_altlex and not request.altlex:
            return False
        anchor = problem.item.relation.anchor if problem.item else problem.span[0]
        sentences = by_id[problem.document_id].sentences_at(anchor)[:1]
        return all(sentence.provenance != Provenance.LEFT_OUT for sentence in sentences)

    whole = Validator(project).validate(request.gold.only, by_id, progress)
    validation = replace(
        whole,
        problems=list(filter(is_released, whole.problems)),
        dismissed=list(filter(is_released, whole.dismissed)),
    )
    if validation.errors and request.stop_at_errors:
        raise HasErrors(validation.errors)
    return validation


def error_warnings(validation: Validation) -> Iterator[str]:
    if errors := validation.errors:
        kinds = ", ".join(f"{count:,} {rule}" for rule, count in by_rule(errors).items())
        reason = f"The release has {counted(len(errors), 'error')} ({kinds}), and its card says so."
        yield Advised(reason, Remedy.VALIDATE)


def card_text(validation: Validation) -> list[str]:
    errors = len(validation.errors)
    text = (
        f"The accepted labels were checked against discotool's rules, which found {counted(errors, 'error')} "
        f"and {counted(len(validation.problems) - errors, 'warning')}. An error is what no scheme allows. A "
        "warning has legitimate exceptions."
    )
    if validation.dismissed:
        text += f" Warnings that a person dismissed are counted apart: {len(validation.dismissed):,}."
    if off := [rule for rule in validation.rules_off if rule != Rule.DOUBTED]:
        text += f" These rules were turned off: {', '.join(off)}."
    return [text]


def card_table(validation: Validation) -> list[list[str]]:
    """Returns the counts by rule under a header, or no rows if no rule found anything."""
    found = by_rule(validation.problems)
    dismissed = by_rule(validation.dismissed)
    rows = [
        [rule.value, rule.level.value, rule.about, f"{found.get(rule, 0):,}", f"{dismissed.get(rule, 0):,}"]
        for rule in Rule
        if rule in found or rule in dismissed
    ]
    return [["Rule", "Level", "Finds", "Cases", "Dismissed"], *rows] if rows else []
