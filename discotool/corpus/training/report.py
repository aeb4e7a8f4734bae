"""What is kept about a trained model. `as_dict` is its form in the project file and in `--json`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any

from discotool.corpus.text.affixes import Affixes

CONNECTIVES, SENSES, ARGUMENTS, IMPLICIT_SENSES = MEASURES = "connectives", "senses", "arguments", "implicit"


@dataclass(frozen=True, kw_only=True)
class Check:
    """The scores of the model in use and of the new one, and the number of cases that they were scored on."""

    cases: int
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class ChangedWords:
    text: str
    count: int
    corrected: bool
    examples: list[str]


@dataclass(frozen=True, kw_only=True)
class ChangedSense:
    text: str
    before: str
    after: str
    count: int
    corrected: bool
    example: str


@dataclass(frozen=True, kw_only=True)
class ModelChanges:
    """What a new model gains and loses on text that it has not learned from."""

    sentences: int
    # How many of those sentences are the project's own.
    unreviewed: int
    suggested: int
    gained: list[ChangedWords]
    lost: list[ChangedWords]
    other_sense: list[ChangedWords]
    # The cases of `other_sense` again, by their old and new sense.
    senses: list[ChangedSense]


@dataclass(frozen=True, kw_only=True)
class FineTuning:
    base: str
    learns: str
    epochs: float
    # Points of epoch, loss, and dev score or None.
    curve: list[Any]
    seed: int
    languages: list[str]
    # What the curve's scores were measured on.
    scored_cases: int = 0
    scored_sentences: int = 0


@dataclass(frozen=True)
class TrainingReport:
    promoted: bool
    trained_on: int
    language: str = ""
    _: KW_ONLY
    objections: list[str] = field(default_factory=list)
    # "dev", "held-out" or "none", the number of sentences, and the other model's name.
    comparison: str = "none"
    compared_on: int = 0
    compared_with: str = ""
    bulk_accepted: int = 0
    # Of `trained_on`, the sentences of which only some words were known.
    partly_decided: int = 0
    left_out: int = 0
    seconds: float = 0
    # By measure, where anything was compared.
    checks: Mapping[str, Check] = field(default_factory=dict)
    changes: ModelChanges | None = None
    fine_tuning: FineTuning | None = None
    # The file that the model was imported from, or the imported version that it was trained from.
    imported: str | None = None
    started_from: int | None = None
    # The connectives that were marked as a part of their word, if any.
    affixes: Affixes | None = None

    def as_dict(self) -> dict[str, Any]:
        flat = {key: value for key, value in asdict(self).items() if value is not None and key != "checks"}
        flat |= flat.pop("fine_tuning", {})
        if self.changes:
            # Not within `changes`, where a colleague's earlier release would fail on an unknown key.
            flat["changed_senses"] = flat["changes"].pop("senses")
        for measure in MEASURES:
            check = self.checks.get(measure)
            flat[measure] = check.cases if check else 0
            flat[_key(measure, "before")] = check.before if check else None
            flat[_key(measure, "after")] = check.after if check else None
        return flat

    @classmethod
    def from_dict(cls, flat: Mapping[str, Any]) -> "TrainingReport":
        """Reads a stored report. Those of format 2 lack the objections and the changes."""
        fields = {key: flat[key] for key in cls.__dataclass_fields__ if key in flat}
        fields["checks"] = {
            measure: Check(
                cases=flat[measure], before=flat[_key(measure, "before")], after=flat[_key(measure, "after")]
            )
            for measure in MEASURES
            if flat.get(_key(measure, "before")) is not None
        }
        if changes := flat.get("changes"):
            words = {
                key: [ChangedWords(**entry) for entry in changes[key]]
                for key in ("gained", "lost", "other_sense")
            }
            senses = [ChangedSense(**entry) for entry in flat.get("changed_senses", ())]
            fields["changes"] = ModelChanges(**changes | words, senses=senses)
        if "affixes" in flat:
            fields["affixes"] = Affixes.from_json(flat["affixes"])
        if "base" in flat:
            fields["fine_tuning"] = FineTuning(
                **{key: flat[key] for key in FineTuning.__dataclass_fields__ if key in flat}
            )
        return cls(**fields)


def _key(measure: str, name: str) -> str:
    return name if measure == CONNECTIVES else f"{measure}_{name}"
