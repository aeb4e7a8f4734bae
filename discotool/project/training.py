"""The quick retrain, and what it shares with a thorough training."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from discotool.corpus.documents import Status
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.languages import pick_language
from discotool.corpus.progress import Progress, silent
from discotool.models.jobs import (
    ARGUMENTS,
    CONNECTIVES,
    IMPLICIT_SENSES,
    MINIMUM_SENTENCES,
    SENSES,
    Lesson,
    Material,
    Retrain,
    Retrained,
)
from discotool.project import model_changes
from discotool.project.encoders import active_model, current_encoder, starter_model, stored_model
from discotool.project.leaks import Tested
from discotool.project.opening import ProjectFile, languages
from discotool.project.rehearsal import unlabelled
from discotool.project.reports import Report, counted
from discotool.project.reviewed import reviewed_documents
from discotool.project.runners import Priority, Runner
from discotool.project.versions import all_versions, comparison_text
from discotool.store import counts, versions
from discotool.store.versions import Version

__all__ = ["MINIMUM_SENTENCES"]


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
    own = lesson(db, language, progress, bulk_accepted=bulk_accepted, heads=heads)
    imported = None if heads else _imported_ancestor(db, language)
    start = replace(stored_model(db, imported), tagger=None, senses=None) if imported else None
    data, outcome = runner.run(
        Retrain(start or starter_model(encoder, heads), own), Priority.RETRAIN, progress
    )
    settings = {"started_from": imported.number} if imported else {}
    return record(db, encoder.name, own, outcome, started, data, {}, settings)


def _imported_ancestor(db: ProjectFile, language: str) -> Version | None:
    """What an imported model knows is in no review here, so retrains start from it while it is in use."""
    own = {one.number: one for one in all_versions(db) if one.language == language}
    active = next((one for one in own.values() if one.active), None)
    if active is None or "imported" in active.report:
        return active
    return own.get(active.report.get("started_from", 0))


def lesson(
    db: ProjectFile, language: str, progress: Progress, *, bulk_accepted: bool, heads: Path | None = None
) -> Lesson:
    material = {"train": Material(), "dev": Material(), "bulk": Material()}
    for document in reviewed_documents(db, language, progress, ("train", "dev")):
        material[document.heading.split].extend(document.material(Status.REVIEWED))
        if bulk_accepted:
            material["bulk"].extend(document.material(Status.BULK_ACCEPTED))
    in_test = Tested(db)
    kept = [in_test.removed_from(own) for own in material.values()]
    size = sum(len(own.examples) for own in kept)
    tested = sum(len(own.examples) for own in material.values()) - size
    if tested and size < MINIMUM_SENTENCES:
        raise DiscotoolError(
            f"{tested:,} of the reviewed {language} sentences are in the test split too, or translate one "
            f"that is. That leaves {size}, and a retrain needs {MINIMUM_SENTENCES}."
        )
    if not any(example.labels for own in kept for example in own.examples):
        raise DiscotoolError(
            f"The reviewed {language} sentences hold no connective, so there is nothing to learn."
        )
    current = active_model(db, language, current_encoder(db), heads)
    return Lesson(language, current, kept[0], kept[1], kept[2], unlabelled(db, language, in_test), tested)


def record(
    db: ProjectFile,
    encoder: str,
    taught: Lesson,
    outcome: Retrained,
    started: float,
    data: bytes,
    parts: dict[str, str],
    settings: dict[str, Any],
) -> Report:
    """Keeps a new version, and puts it in use if it was promoted."""
    language, current = taught.language, taught.current.name
    figures = _figures(outcome) | settings | {"language": language, "compared_with": current}
    figures |= {
        "bulk_accepted": len(taught.bulk_accepted.examples),
        "seconds": round(time.time() - started, 1),
    }
    changes = model_changes.of(outcome, language)
    figures |= {"left_out": taught.tested, "changes": changes}
    with db.write() as connection:
        number = versions.add_version(connection, language, encoder, started, figures, data, parts)
    verdict = f"{language} v{number} is now in use, trained on {counted(outcome.trained_on, 'sentence')}."
    if outcome.objections:
        verdict = f"{language} v{number} is kept, but {current} stays in use. {' '.join(outcome.objections)}"
    notes = db.whose.notes()
    if taught.tested:
        notes.append(f"Left out: {counted(taught.tested, 'sentence')} that the test split has or translates.")
    if outcome.kept_relations:
        notes.append(f"Arguments and gaps did worse on the check, so they stay as in {current}.")
    summary = " ".join([verdict, comparison_text(figures), model_changes.summary(changes)])
    return Report(summary.strip(), figures | {"version": number}, notes)


def _figures(outcome: Retrained) -> dict[str, Any]:
    figures: dict[str, Any] = {
        "promoted": not outcome.objections,
        "objections": outcome.objections,
        "trained_on": outcome.trained_on,
        "comparison": outcome.comparison,
        "compared_on": outcome.compared_on,
    }
    for measure in (CONNECTIVES, SENSES, ARGUMENTS, IMPLICIT_SENSES):
        prefix = "" if measure == CONNECTIVES else f"{measure}_"
        figures[measure] = outcome.before[measure].gold_count if measure in outcome.before else 0
        for name, own in (("before", outcome.before), ("after", outcome.after)):
            figures[prefix + name] = own[measure].f_score if measure in own else None
    return figures
