"""Says how a training came out. Every score is a `Figure`, with the cases that it was measured on."""

from discotool.corpus.figures import Figure, Scope
from discotool.corpus.training.report import (
    ARGUMENTS,
    CONNECTIVES,
    IMPLICIT_SENSES,
    MEASURES,
    SENSES,
    TrainingReport,
)
from discotool.project.models import model_changes
from discotool.project.models.encoders import spoken_name
from discotool.project.reports import counted

# A score on fewer connectives than this is largely chance.
ROUGH_BELOW = 50
NAMES = {
    CONNECTIVES: "Connective F1",
    SENSES: "Sense accuracy",
    ARGUMENTS: "Argument accuracy",
    IMPLICIT_SENSES: "Implicit sense accuracy",
}
_UNITS = {
    CONNECTIVES: "connective",
    SENSES: "connective",
    ARGUMENTS: "relation",
    IMPLICIT_SENSES: "implicit relation",
}


def headline(report: TrainingReport, name: str) -> str:
    """Returns a clause that says whether the version with that name came into use."""
    if report.promoted:
        return f"{name} is now in use, trained on {counted(report.trained_on, 'sentence')}"
    return f"{name} did not pass its checks, so {spoken_name(report.compared_with)} stays in use"


def paragraphs(report: TrainingReport) -> list[list[str]]:
    """Returns the sentences on why it was held back, on how it scored, and on what it changes."""
    found = [report.objections, _comparison(report), model_changes.summary(report.changes)]
    return [sentences for sentences in found if sentences]


def outcome_text(report: TrainingReport) -> str:
    return " ".join(sentence for sentences in paragraphs(report) for sentence in sentences)


def compared_sentences(report: TrainingReport) -> str:
    """Returns which sentences the two models were scored on, or "" if they were not."""
    return counted(report.compared_on, f"{report.comparison} sentence") if report.checks else ""


def scores(report: TrainingReport, measure: str) -> tuple[Figure, Figure] | None:
    """Returns the scores of the old model and of the new one, if they were compared by that measure."""
    check = report.checks.get(measure)
    if check is None or not check.cases:
        return None
    scope = Scope(cases=check.cases, unit=_UNITS[measure], sentences=compared_sentences(report))
    before = Figure(name=NAMES[measure], value=100 * check.before, scope=scope)
    after = Figure(name=NAMES[measure], value=100 * check.after, scope=scope)
    return before, after


def _comparison(report: TrainingReport) -> list[str]:
    if report.imported:
        return ["It was not compared here."]
    other = spoken_name(report.compared_with)
    compared = [both for measure in MEASURES if (both := scores(report, measure))]
    if not compared:
        return [
            "The new model could not be compared: too few reviewed sentences with connectives are new to "
            f"{other}."
        ]
    lines = [f"The new model was compared with {other}, on sentences that were new to both."]
    for before, after in compared:
        lines.append(f"{after}, against {before.number} before." if after.is_known else f"{after}.")
    known = [after for _, after in compared if after.is_known]
    if any(figure.scope.cases < ROUGH_BELOW for figure in known):
        lines.append(f"A score on fewer than {ROUGH_BELOW} cases is only rough.")
    if known and report.fine_tuning:
        lines.append("These sentences also decided when to stop, so the new scores are a little too high.")
    return lines
