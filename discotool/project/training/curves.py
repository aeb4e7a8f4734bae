"""The course of a thorough training: its loss, and its score on the sentences that decide when to stop."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from discotool.corpus.figures import Figure, Scope
from discotool.corpus.training.report import CONNECTIVES, IMPLICIT_SENSES, SENSES, TrainingReport
from discotool.project.models.outcomes import NAMES
from discotool.project.reports import counted


@dataclass(frozen=True, kw_only=True)
class Curve:
    learns: str = CONNECTIVES
    # The most that the training may take.
    epochs: float = 1
    # Each is an epoch, the loss, and the score or None.
    points: list[Any] = field(default_factory=list)
    # What the scores were measured on. 0 if that is not known.
    cases: int = 0
    sentences: int = 0

    @classmethod
    def read(cls, path: Path) -> "Curve":
        try:
            return cls(**json.loads(path.read_bytes()))
        except OSError:
            return cls()

    @classmethod
    def of(cls, report: TrainingReport) -> "Curve":
        if not (tuning := report.fine_tuning):
            return cls()
        cases, sentences = tuning.scored_cases, tuning.scored_sentences
        if not cases and len(tuning.languages) == 1:
            # Earlier releases did not count them. With one language, they are those of the comparison.
            measures = (CONNECTIVES,) if tuning.learns == CONNECTIVES else (SENSES, IMPLICIT_SENSES)
            cases = sum(report.checks[measure].cases for measure in measures if measure in report.checks)
            sentences = report.compared_on
        return cls(
            learns=tuning.learns, epochs=tuning.epochs, points=tuning.curve, cases=cases, sentences=sentences
        )

    @property
    def scores(self) -> dict[float, Figure]:
        """Returns the score at each epoch at which there was one, unless its scope is unknown."""
        if not self.cases:
            return {}
        unit = "connective" if self.learns == CONNECTIVES else "relation"
        scope = Scope(
            cases=self.cases, unit=unit, sentences=f"{counted(self.sentences, 'sentence')} set aside"
        )
        return {
            epoch: Figure(name=NAMES[self.learns], value=100 * score, scope=scope)
            for epoch, _, score in self.points
            if score is not None
        }
