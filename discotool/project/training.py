"""The quick retrain, and going back to an earlier model."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.examples import Example
from discotool.corpus.languages import pick_language
from discotool.corpus.progress import Progress, silent
from discotool.models.jobs import MINIMUM_SENTENCES, Retrain, Retrained
from discotool.project.encoders import active_model, current_encoder, starter_model
from discotool.project.opening import ProjectFile, languages
from discotool.project.reports import Report, counted
from discotool.project.reviewed import reviewed_sentences
from discotool.project.runners import Priority, Runner
from discotool.store import counts, versions
from discotool.store.versions import Version

__all__ = ["MINIMUM_SENTENCES", "Version"]


@dataclass(frozen=True)
class Readiness:
    """What a language has to train on."""

    language: str
    reviewed: int
    # Reviewed or corrected since the last retrain.
    new: int
    active: Version | None

    @property
    def missing(self) -> int:
        return max(0, MINIMUM_SENTENCES - self.reviewed)


def readiness(db: ProjectFile, language: str, *, bulk_accepted: bool = False) -> Readiness:
    encoder = current_encoder(db).name
    with db.read() as connection:
        tried = [v for v in versions.versions(connection) if (v.language, v.encoder) == (language, encoder)]
        since = tried[0].made if tried else 0
        reviewed, new = counts.training_sentences(connection, language, _statuses(bulk_accepted), since)
    return Readiness(language, reviewed, new, next((version for version in tried if version.active), None))


def _statuses(bulk_accepted: bool) -> list[Status]:
    return [Status.REVIEWED, *[Status.BULK_ACCEPTED] * bulk_accepted]


def require_enough(db: ProjectFile, code: str, *, bulk_accepted: bool = False) -> str:
    """The language's tag, if it has enough reviewed sentences to train on."""
    ready = readiness(db, pick_language(code, languages(db)), bulk_accepted=bulk_accepted)
    if ready.missing:
        raise DiscotoolError(
            f"A retrain needs {MINIMUM_SENTENCES} reviewed sentences outside the test split, and "
            f"{ready.language} has {ready.reviewed}. Review {ready.missing} more, or import annotated text."
        )
    return ready.language


def train(
    db: ProjectFile,
    runner: Runner,
    code: str,
    progress: Progress = silent,
    *,
    heads: Path | None = None,
    bulk_accepted: bool = False,
) -> Report:
    """`heads` takes the place of the starter heads."""
    language = require_enough(db, code, bulk_accepted=bulk_accepted)
    encoder, started = current_encoder(db), time.time()
    examples: dict[str, list[Example]] = {"train": [], "dev": [], "bulk": []}
    for one in reviewed_sentences(db, language, _statuses(bulk_accepted), progress, ("train", "dev")):
        examples[one.split if one.status == Status.REVIEWED else "bulk"].append(one.example)
    if not any(example.labels for split in examples.values() for example in split):
        raise DiscotoolError(
            f"The reviewed {language} sentences hold no connective, so there is nothing to learn."
        )
    current = active_model(db, language, encoder, heads)
    job = Retrain(starter_model(encoder, heads), current, *examples.values())
    result = runner.run(job, Priority.RETRAIN, progress)
    figures = _figures(result) | {"language": language, "compared_with": current.name}
    figures["bulk_accepted"] = len(examples["bulk"])
    with db.write() as connection:
        number = versions.add_version(connection, language, encoder.name, started, figures, result.data)
    outcome = (
        f"{language} v{number} is now in use, trained on {counted(result.trained_on, 'sentence')}."
        if number
        else f"The new {language} model was clearly worse, so {current.name} stays in use."
    )
    return Report(f"{outcome} {comparison_text(figures)}", figures | {"version": number})


def _figures(result: Retrained) -> dict[str, Any]:
    before, after = result.before, result.after
    senses = before.senses.gold_count if before else 0
    return {
        "before": before.connectives.f_score if before else None,
        "after": after.connectives.f_score if after else None,
        "promoted": result.data is not None,
        "trained_on": result.trained_on,
        "comparison": result.comparison,
        "compared_on": result.compared_on,
        "connectives": before.connectives.gold_count if before else 0,
        "senses": senses,
        "senses_before": before.senses.recall if before and senses else None,
        "senses_after": after.senses.recall if after and senses else None,
    }


def comparison_text(figures: dict[str, Any]) -> str:
    if figures["before"] is None:
        return (
            "It could not be compared: too few reviewed sentences with connectives are new to "
            f"{figures['compared_with']}."
        )
    text = (
        f"Connective F1 {figures['before'] * 100:.1f} → {figures['after'] * 100:.1f} on "
        f"{counted(figures['compared_on'], figures['comparison'] + ' sentence')} with "
        f"{counted(figures['connectives'], 'connective')}"
    )
    if figures["senses"]:
        text += "; senses right {senses_before:.0%} → {senses_after:.0%} of {senses:,}".format(**figures)
    return text + (". A sample this small is only a rough check." if figures["connectives"] < 50 else ".")


def all_versions(db: ProjectFile) -> list[Version]:
    with db.read() as connection:
        return versions.versions(connection)


def restore(db: ProjectFile, code: str, number: int) -> Report:
    """Puts an earlier version in use again; 0 is the starter heads."""
    language, encoder = pick_language(code, languages(db)), current_encoder(db)
    known = {v.number for v in all_versions(db) if (v.language, v.encoder) == (language, encoder.name)}
    if number and number not in known:
        choices = ", ".join(map(str, sorted({0, *filter(None, known)})))
        raise DiscotoolError(
            f"{language} has no version {number} for {encoder.title}. Choose from {choices}."
        )
    with db.write() as connection:
        versions.activate(connection, language, encoder.name, number)
    name = f"{language} v{number} is" if number else f"For {language}, the starter heads are"
    return Report(f"{name} in use again.", {"language": language, "version": number})
