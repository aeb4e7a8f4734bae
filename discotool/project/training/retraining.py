"""The quick retrain, and what it shares with a thorough training."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.reviews import Status
from discotool.corpus.team.layers import GoldPolicy
from discotool.corpus.text.affixes import Affixes, Marked
from discotool.corpus.text.languages import pick_language
from discotool.corpus.training.report import Check, FineTuning, TrainingReport
from discotool.models.jobs import MINIMUM_SENTENCES, Dataset, Retrain, Retrained, TrainingSplits
from discotool.project.file.annotators import gold_policy
from discotool.project.file.opening import ProjectFile, languages
from discotool.project.models import model_changes, outcomes, pruning
from discotool.project.models.encoders import (
    active_model,
    current_encoder,
    spoken_name,
    starter_model,
    stored_model,
)
from discotool.project.models.versions import all_versions
from discotool.project.pairs import checking
from discotool.project.pairs.goals import Standing
from discotool.project.reports import Report, counted
from discotool.project.runners import Priority, Runner
from discotool.project.training import partly_decided
from discotool.project.training.affixes import marked_pieces
from discotool.project.training.leaks import Tested
from discotool.project.training.rehearsal import unlabelled
from discotool.project.training.reviewed import reviewed_documents
from discotool.project.training.withheld import Withheld, without_checks
from discotool.store.pairs import checks
from discotool.store.search import counts
from discotool.store.training import decided_words, versions
from discotool.store.training.versions import ModelVersion

__all__ = ["MINIMUM_SENTENCES"]

# In new sentences: the shortest interval between a target's retrains.
_FIRST_INTERVAL = 40


@dataclass(frozen=True, kw_only=True)
class Trained(Report):
    training: TrainingReport
    number: int
    # What it deleted to save room, as a sentence.
    pruned: str = ""
    # The versions for its other languages, if a thorough training had several.
    others: tuple["Trained", ...] = ()

    @property
    def name(self) -> str:
        return f"{self.training.language} v{self.number}"

    @property
    def headline(self) -> str:
        """Returns the outcome in one sentence."""
        clauses = (outcomes.headline(trained.training, trained.name) for trained in (self, *self.others))
        return f"{'; '.join(clauses)}."


@dataclass(frozen=True, kw_only=True)
class Readiness:
    """What a language has to train on."""

    language: str
    reviewed: int
    # Other sentences in which a word was decided. They are counted only as far as a retrain needs them.
    partly_decided: int
    # Reviewed, corrected or partly decided since the last retrain.
    new: int
    active: ModelVersion | None

    @property
    def missing(self) -> int:
        return max(0, MINIMUM_SENTENCES - self.reviewed - self.partly_decided)


def readiness(project: ProjectFile, language: str, *, bulk_accepted: bool = False) -> Readiness:
    encoder = current_encoder(project).name
    with project.store.read() as connection:
        tried = [v for v in versions.versions(connection) if (v.language, v.encoder) == (language, encoder)]
        since = tried[0].made if tried else 0
        whole = _statuses(bulk_accepted)
        reviewed, new = counts.training_sentences(connection, language, whole, since)
        new += decided_words.count_new_sentences(connection, language, whole)
        partly = decided_words.count_sentences(
            connection, language, whole, most=max(0, MINIMUM_SENTENCES - reviewed)
        )
    active = next((version for version in tried if version.active), None)
    return Readiness(language=language, reviewed=reviewed, partly_decided=partly, new=new, active=active)


def is_due(ready: Readiness, now: Standing | None) -> bool:
    """Whether a retrain is worth its time on the way to a target.

    The intervals grow by half each time. Close to the target there is none, so that the labels stay as they
    were checked. There is none for a build either, since a new model would choose other sentences.
    """
    if now is None or now.goal.language != ready.language or checking.is_build(now.goal.picked):
        return False
    to_read = now.unread if now.quality.to_read is None else now.quality.to_read
    if now.waiting or ready.missing or to_read < _FIRST_INTERVAL:
        return False
    return ready.new >= max(_FIRST_INTERVAL, ready.reviewed // 3)


def _statuses(bulk_accepted: bool) -> list[Status]:
    return [Status.REVIEWED, Status.BULK_ACCEPTED] if bulk_accepted else [Status.REVIEWED]


def require_enough(
    project: ProjectFile, code: str, *, bulk_accepted: bool = False, thorough: bool = False
) -> str:
    """Returns the language's tag, or raises if it has too few sentences to train on."""
    ready = readiness(project, pick_language(code, languages(project)), bulk_accepted=bulk_accepted)
    if thorough:
        ready = replace(ready, partly_decided=0)
    if ready.missing:
        needs = f"A retrain needs {MINIMUM_SENTENCES} reviewed or partly decided sentences"
        if thorough:
            needs = f"A thorough training needs {MINIMUM_SENTENCES} reviewed sentences"
        raise DiscotoolError(
            f"{needs} outside the test split, and {ready.language} has {MINIMUM_SENTENCES - ready.missing}. "
            f"Review {ready.missing} more, or import annotated text."
        )
    return ready.language


def train(
    project: ProjectFile,
    runner: Runner,
    code: str,
    progress: Progress = silent,
    *,
    heads: Path | None = None,
    bulk_accepted: bool = False,
    prefer: str | None = None,
    automatic: bool = False,
) -> Trained:
    """Runs a quick retrain, and stores its result as a new version.

    `heads` takes the place of the starter heads. `automatic` means that the user did not start it.
    """
    language = require_enough(project, code, bulk_accepted=bulk_accepted)
    encoder, started = current_encoder(project), time.time()
    with project.store.read() as connection:
        decided_so_far = decided_words.newest(connection)
    gold = gold_policy(project, prefer)
    splits = training_splits(project, language, gold, progress, bulk_accepted=bulk_accepted, heads=heads)
    splits, withheld = without_checks(project, splits)
    imported = None if heads else _imported_ancestor(project, language)
    start = replace(stored_model(project, imported), tagger=None, senses=None) if imported else None
    data, outcome = runner.run(
        Retrain(start or starter_model(encoder, heads), splits), Priority.RETRAIN, progress
    )
    ancestor = imported.number if imported else None
    with project.store.write() as connection:
        decided_words.note_learnt(connection, language, decided_so_far)
    return record(
        project,
        encoder.name,
        splits,
        outcome,
        started,
        data,
        {},
        notes=gold.notes(),
        started_from=ancestor,
        automatic=automatic,
        withheld=withheld,
    )


def _imported_ancestor(project: ProjectFile, language: str) -> ModelVersion | None:
    """Returns the imported model that is in use, or that the version in use was trained from.

    A retrain starts from it, since the project's own reviews could not teach what it knows.
    """
    by_number = {version.number: version for version in all_versions(project) if version.language == language}
    active = next((version for version in by_number.values() if version.active), None)
    if active is None or active.report.imported:
        return active
    return by_number.get(active.report.started_from or 0)


def training_splits(
    project: ProjectFile,
    language: str,
    gold: GoldPolicy,
    progress: Progress,
    *,
    bulk_accepted: bool,
    heads: Path | None = None,
    thorough: bool = False,
) -> TrainingSplits:
    dataset = {"train": Dataset(), "dev": Dataset(), "bulk": Dataset(), "decided": Dataset()}
    marked = Counter[Marked]()
    for document in reviewed_documents(project, language, gold, progress, ("train", "dev")):
        marked.update(marked_pieces(document))
        dataset[document.heading.split].extend(document.dataset(Status.REVIEWED))
        if bulk_accepted:
            dataset["bulk"].extend(document.dataset(Status.BULK_ACCEPTED))
        if document.heading.split == "train" and not thorough:
            dataset["decided"].extend(partly_decided.of_document(project, document, _statuses(bulk_accepted)))
    in_test = Tested(project)
    kept = {name: in_test.removed_from(part) for name, part in dataset.items()}
    size = sum(len(part.examples) for part in kept.values())
    tested = sum(len(part.examples) for part in dataset.values()) - size
    if tested and size < MINIMUM_SENTENCES:
        raise DiscotoolError(
            f"{tested:,} of the reviewed {language} sentences are in the test split too, or translate one "
            f"that is. That leaves {size}, and a retrain needs {MINIMUM_SENTENCES}."
        )
    if not any(example.labels or example.known for part in kept.values() for example in part.examples):
        raise DiscotoolError(
            f"The reviewed {language} sentences hold no connective, so there is nothing to learn."
        )
    current = active_model(project, language, current_encoder(project), heads)
    return TrainingSplits(
        language=language,
        current=current,
        train=kept["train"],
        dev=kept["dev"],
        bulk_accepted=kept["bulk"],
        decided=partly_decided.sample(kept["decided"]),
        unlabelled=unlabelled(project, language, in_test),
        tested=tested,
        affixes=Affixes.learnt(marked) or None,
    )


def record(
    project: ProjectFile,
    encoder: str,
    taught: TrainingSplits,
    outcome: Retrained,
    started: float,
    data: bytes,
    parts: dict[str, str],
    *,
    notes: list[str],
    fine_tuning: FineTuning | None = None,
    started_from: int | None = None,
    automatic: bool = False,
    withheld: Withheld | None = None,
) -> Trained:
    """Stores a new version, puts it in use if it was promoted, and prunes older ones."""
    language, current = taught.language, taught.current.name
    report = TrainingReport(
        promoted=not outcome.objections,
        trained_on=outcome.trained_on,
        language=language,
        objections=outcome.objections,
        comparison=outcome.comparison,
        compared_on=outcome.compared_on,
        compared_with=current,
        bulk_accepted=len(taught.bulk_accepted.examples),
        partly_decided=len(taught.decided.examples),
        left_out=taught.tested,
        seconds=round(time.time() - started, 1),
        checks={
            measure: Check(cases=old.gold_count, before=old.f_score, after=outcome.after[measure].f_score)
            for measure, old in outcome.before.items()
        },
        changes=model_changes.of(outcome, language),
        fine_tuning=fine_tuning,
        started_from=started_from,
        affixes=taught.affixes,
    )
    prunable = pruning.is_prunable(report, automatic=automatic)
    with project.store.write() as connection:
        number = versions.add_version(
            connection, language, encoder, started, report, data, parts, prunable=prunable
        )
        if withheld:
            name = versions.name_of(language, number)
            checks.note_withheld(
                connection, project.store.annotator, withheld.goal, name, but=withheld.learnt
            )
        deleted = versions.prune(connection, language, encoder, keep=pruning.KEPT)
    if deleted:
        pruning.give_room_back(project)
    if taught.tested:
        notes = [
            *notes,
            f"Left out: {counted(taught.tested, 'sentence')} that the test split has or translates.",
        ]
    if withheld and withheld.sentences:
        left_out = counted(withheld.sentences, "sentence")
        notes = [
            *notes,
            f"Not learnt: {left_out}, so that the target's random checks can score this model too.",
        ]
    if outcome.kept_relations:
        notes = [
            *notes,
            f"Arguments and gaps did worse on the check, so they stay as in {spoken_name(current)}.",
        ]
    pruned = pruning.summary(deleted)
    said = f"{outcomes.headline(report, f'{language} v{number}')}.", outcomes.outcome_text(report), pruned
    figures = report.as_dict() | {
        "version": number,
        "deleted_versions": [version.number for version in deleted],
    }
    return Trained(
        " ".join(filter(None, said)), figures, notes, training=report, number=number, pruned=pruned
    )
