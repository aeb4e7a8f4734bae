"""An audit draws a fixed number of random checks from a subset, all at once."""

import random
from dataclasses import dataclass, replace
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.recipes import METHODS, Recipe
from discotool.corpus.progress import Progress, silent
from discotool.corpus.relations.reviews import Status
from discotool.project.file.opening import ProjectFile
from discotool.project.pairs import browsing, building, checking, goals
from discotool.project.pairs.checking import Findings
from discotool.project.reports import Report, counted
from discotool.project.runners import InProcess
from discotool.store.pairs import audits, queue
from discotool.store.pairs.audits import LIST_PREFIX, Sample
from discotool.store.pairs.checks import Basis

_KEPT = Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED
_SUBSETS = {
    "curated": QueueFilter(statuses=(Status.BULK_ACCEPTED, Status.REVIEWED)),
    "bulk-accepted": QueueFilter(statuses=(Status.BULK_ACCEPTED,)),
    "suggested": QueueFilter(statuses=_KEPT),
}
_FILTERED = "the queue as filtered"


@dataclass(frozen=True, kw_only=True)
class Audit:
    number: int
    drawn: Sample
    findings: Findings
    # Whether the labels are still those that were drawn. None if an earlier release drew them.
    is_current: bool | None

    @property
    def name(self) -> str:
        return f"{LIST_PREFIX}{self.number}"

    @property
    def to_review(self) -> QueueFilter:
        return QueueFilter(statuses=_KEPT, picked=self.name)

    @property
    def checked(self) -> int:
        return self.findings.checked

    @property
    def caveats(self) -> list[str]:
        """What a reader of the figures must know."""
        caveats = []
        if self.findings.discarded:
            caveats.append(f"{counted(self.findings.discarded, 'sentence')} discarded, and left out.")
        if self.is_current is False:
            caveats.append("The labels have changed since the draw, so draw a new sample to measure them.")
        elif self.findings.to_check and self.checked:
            caveats.append("The figures are provisional until the rest are checked in Pairs.")
        elif self.findings.to_check:
            caveats.append("There are no figures until they are checked in Pairs.")
        if self.is_current is None:
            caveats.append("An earlier release drew this sample. It describes the labels as they were then.")
        if not self.drawn.knows_earlier_reviews and self.drawn.subset != "bulk-accepted":
            caveats.append("It also counts sentences that were reviewed before the draw.")
        return caveats

    @property
    def summary(self) -> str:
        size = counted(len(self.drawn.sample), "sentence")
        progress = f"{self.name}: {self.checked:,} of {size} checked, drawn from {self.findings.drawn_from}."
        figures = (f"  {figure}" for figure in self.findings.figures.values())
        return "\n".join([" ".join([progress, *self.caveats]), *figures])

    @property
    def figures(self) -> dict[str, Any]:
        return {
            "number": self.number,
            **{key: getattr(self.drawn, key) for key in ("subset", "language", "population", "seed")},
            "size": len(self.drawn.sample),
            "checked": self.checked,
            "discarded": self.findings.discarded,
            "current": self.is_current,
            **self.findings.as_dict(),
        }


def subsets(project: ProjectFile) -> list[str]:
    """Returns the names that a sample can be drawn from: the export subsets, and the lists in the queue."""
    return [*_SUBSETS, *METHODS, *browsing.list_names(project)]


def draw(
    project: ProjectFile,
    subset: str | QueueFilter,
    language: str,
    size: int,
    seed: int = 0,
    progress: Progress = silent,
) -> Audit:
    """Draws a sample, records the labels that an export would give it, and lists it in the queue."""
    if size < 1:
        raise DiscotoolError("A sample needs at least one sentence.")
    if isinstance(subset, str):
        name = _known_name(project, subset)
        wanted = _SUBSETS.get(name, QueueFilter(statuses=_KEPT, picked=name))
        wanted = replace(wanted, curated_language=language)
    else:
        name = f"{subset.picked}, as filtered" if checking.is_build(subset.picked) else _FILTERED
        wanted = subset
    ids = _population(project, name, wanted, language, progress)
    if not ids:
        raise DiscotoolError(f"The subset “{name}” holds no {language} sentence.")
    basis = _present_basis(project, language, frozenset(ids))
    pairs = browsing.pairs(project, random.Random(seed).sample(ids, min(size, len(ids))))
    sample = Sample(
        subset=name,
        language=language,
        population=len(ids),
        seed=seed,
        sample=checking.noted(pairs, language, basis, built=checking.is_build(name)),
        annotator=project.store.annotator,
        drawn_from=frozenset(ids),
    )
    with project.store.write() as connection:
        number = audits.add_sample(connection, sample)
        queue.set_picks(connection, f"{LIST_PREFIX}{number}", [pair.id for pair in pairs])
    return _scored(project, number, sample)


def all_audits(project: ProjectFile) -> list[Audit]:
    """Returns the audits with their present figures, newest first."""
    with project.store.read() as connection:
        samples = audits.samples(connection)
    return [_scored(project, number, sample) for number, sample in samples.items()]


def report(project: ProjectFile) -> Report:
    """Reports every audit, and the goal's checks if there is a goal."""
    found = all_audits(project)
    lines = [audit.summary for audit in found]
    checks = None
    if now := goals.standing(project, draws=False):
        lines.append(f"{goals.CHECKS_TITLE}: {counted(now.findings.checked, 'sentence')} checked.")
        lines += (f"  {figure}" for figure in now.findings.figures.values())
        checks = {
            "language": now.goal.language,
            "list": now.goal.picked or None,
            "checked": now.findings.checked,
            **now.findings.as_dict(),
        }
    return Report(
        "\n".join(lines) or "No sample has been drawn yet.",
        {"audits": [audit.figures for audit in found], "checks": checks},
    )


def _known_name(project: ProjectFile, subset: str) -> str:
    known = {name.lower(): name for name in subsets(project)}
    if subset.lower() not in known:
        raise DiscotoolError(f"“{subset}” is not one of {', '.join(known)}.")
    return known[subset.lower()]


def _population(
    project: ProjectFile, name: str, wanted: QueueFilter, language: str, progress: Progress
) -> list[int]:
    """Returns one pair for each sentence of the subset, so that each has the same chance to be drawn."""
    if name in METHODS:
        built = building.build(project, InProcess(), name, language, Recipe(), progress)
        return sorted(kept.pair_id for kept in built.kept)
    with project.store.read() as connection:
        sentences = audits.sentences_of_pairs(connection, language)
    first_pairs: dict[tuple[int, int], int] = {}
    for id_ in sorted(sentences.keys() & browsing.pair_ids(project, wanted)):
        first_pairs.setdefault(sentences[id_], id_)
    return list(first_pairs.values())


def _present_basis(project: ProjectFile, language: str, pair_ids: frozenset[int]) -> Basis:
    with project.store.read() as connection:
        is_read = not queue.stale_count(connection, language, "")
    return checking.present_basis(project, language, pair_ids, is_read=is_read)


def _scored(project: ProjectFile, number: int, drawn: Sample) -> Audit:
    is_current, now = None, None
    if drawn.drawn_from is not None:
        now = _present_basis(project, drawn.language, drawn.drawn_from)
        if not any(check.noted.status == Status.UNSEEN for check in drawn.sample):
            # No model or rule can change the labels of sentences that are all curated.
            then = drawn.sample[0].basis or now
            now = replace(now, models=then.models, is_read=then.is_read, rules=then.rules)
        valid = checking.still_valid(project, drawn.sample, now, built=checking.is_build(drawn.subset))
        is_current = len(valid) == len(drawn.sample)
    with project.store.read() as connection:
        confirmed = audits.checked_pairs(connection, number)
    findings = checking.score(
        project,
        drawn.sample,
        drawn.language,
        drawn_from=_described(drawn),
        now=now if is_current else None,
        built=checking.is_build(drawn.subset),
        confirmed=confirmed,
    )
    return Audit(number=number, drawn=drawn, findings=findings, is_current=is_current)


def _described(drawn: Sample) -> str:
    sentences = counted(drawn.population, f"{drawn.language} sentence")
    if drawn.subset == _FILTERED:
        return f"the {sentences} of {_FILTERED}"
    return f"the {sentences} of “{drawn.subset.upper() if drawn.subset in METHODS else drawn.subset}”"
