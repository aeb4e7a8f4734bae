"""The command `validate`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discotool.corpus.progress import Progress, silent
from discotool.corpus.text.shortening import in_context
from discotool.corpus.validation.problems import Problem, Validation, by_rule
from discotool.corpus.validation.rules import Level, rule_named
from discotool.project.documents.finding import titles
from discotool.project.documents.narrowing import EVERYTHING, Narrowing, groups
from discotool.project.file import annotators
from discotool.project.file.opening import ProjectFile
from discotool.project.models.encoders import prepare_encoder
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess
from discotool.project.validation import deciding
from discotool.project.validation.validating import Validator
from discotool.store.documents import documents
from discotool.store.documents.document_list import DocumentInfo

# In characters: how much of a long span a line quotes.
_QUOTED = 40


@dataclass(frozen=True, kw_only=True)
class ValidateRequest:
    narrowing: Narrowing = EVERYTHING
    by: str | None = None
    # Whose own work to check, instead of the gold.
    annotator: str | None = None
    ask_the_model: bool = False
    # The names of rules to turn on or off first, for good.
    on: Sequence[str] = ()
    off: Sequence[str] = ()


def validate(project: ProjectFile, request: ValidateRequest, progress: Progress = silent) -> Report:
    within = request.narrowing.ids(project)
    apart = groups(project, request.by, within) if request.by else {}
    annotator = annotators.gold_policy(project, only=request.annotator).only
    if request.on or request.off:
        deciding.switch_rules(
            project, on=list(map(rule_named, request.on)), off=list(map(rule_named, request.off))
        )
    validator = Validator(project)
    if request.ask_the_model:
        annotators.require_sighted(project)
        prepare_encoder(project, None, progress)
        validator.ask_the_model(InProcess(), annotator, within, progress)
    validation = validator.validate(annotator, within, progress)
    by_id = {title.id: title for title in titles(project)}
    figures = {
        "problems": [_record(problem, by_id) for problem in validation.problems],
        **_counts(validation.problems),
        "dismissed": [_record(problem, by_id) for problem in validation.dismissed],
        "off": [rule.value for rule in validation.rules_off],
        "relations": validation.relations,
    }
    lines = [*_cases(project, validation.problems, by_id), *_table("By rule", validation.problems)]
    if request.by:
        figures["groups"] = {}
        for value, ids in apart.items():
            in_group = [problem for problem in validation.problems if problem.document_id in ids]
            figures["groups"][value] = _counts(in_group)
            lines += _table(f"By rule, {request.by} {value}", in_group)
    warnings = []
    if validation.disputes:
        warnings.append(f"The gold leaves out {counted(validation.disputes, 'case')} in dispute.")
    return Report(summary(validation), figures, warnings, failed=bool(validation.errors), listing=lines)


def summary(validation: Validation) -> str:
    errors = len(validation.errors)
    warnings = len(validation.problems) - errors
    parts = [
        f"{counted(errors, 'error')} and {counted(warnings, 'warning')} in "
        f"{counted(validation.relations, 'relation')}."
    ]
    if validation.dismissed:
        parts.append(f"Dismissed: {len(validation.dismissed):,} more.")
    if validation.rules_off:
        parts.append(f"Turned off: {', '.join(validation.rules_off)}.")
    return " ".join(parts)


def _counts(problems: Sequence[Problem]) -> dict[str, Any]:
    counts = by_rule(problems)
    return {
        "levels": {
            level.value: sum(n for rule, n in counts.items() if rule.level == level) for level in Level
        },
        "rules": {rule.value: count for rule, count in counts.items()},
    }


def _record(problem: Problem, by_id: Mapping[int, DocumentInfo]) -> dict[str, Any]:
    record = {
        "rule": problem.rule.value,
        "level": problem.rule.level.value,
        "document": by_id[problem.document_id].name,
        "document_id": problem.document_id,
        "span": [list(piece) for piece in problem.span],
        "message": problem.message,
    }
    if problem.dismissals:
        record |= {"reason": problem.dismissals[0].reason, "by": problem.dismissals[0].by}
    return record


def _cases(
    project: ProjectFile, problems: Sequence[Problem], by_id: Mapping[int, DocumentInfo]
) -> Iterator[str]:
    """Yields a line for each problem. The errors come last, so that they stay in view."""
    with project.store.read() as connection:
        texts = documents.texts(connection, {problem.document_id for problem in problems})
    for problem in sorted(problems, key=lambda problem: problem.is_error):
        start, end = problem.span[0]
        words = in_context(texts[problem.document_id], (start, min(end, start + _QUOTED)))
        where = f"{by_id[problem.document_id].name}:{start}"
        yield f"{where}: {problem.rule.level}: {problem.rule}: {problem.message}: {words}"


def _table(title: str, problems: Sequence[Problem]) -> Iterator[str]:
    if problems:
        yield ""
        yield title
        yield from (f"{count:>9,}  {rule.level:<8} {rule}" for rule, count in by_rule(problems).items())
