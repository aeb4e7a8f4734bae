"""How likely a projection or a colon is to be right, before and after the curator's verdicts."""

import math
from typing import NamedTuple

from discotool.corpus.text.languages import base_language

# A proposal under this is tentative.
EVEN = 0.5
# A proposal under this is faint: it is nearly always noise, so it draws no attention.
FAINT = 0.1
# The tagger's probability for a word is not stored if it is below this.
LEAST_CHANCE = 0.002
# An untagged word with this chance is proposed as a near miss.
NEAR_MISS_CHANCE = 0.05
# How often a lexicon's entry is a connective where the tagger sees none: 11 of 236 on dev talks.
LEXICON_CHANCE = 0.05
# The weight of the initial estimate, counted in verdicts. At 2, two rejections outweigh any estimate.
ESTIMATE_WEIGHT = 2

# The share of colons between clauses that TED-CDB's training and dev talks mark. GDTB and TED-MDB mark none.
_CHINESE_COLON, _OTHER_COLON = 0.08, 0.01


class Clues(NamedTuple):
    """The evidence for a projection being right."""

    # The log odds that the target language's tagger gives the projection's least likely word.
    tagger: float
    # Whether its words are in the list of connectives.
    listed: float
    # Whether its words are linked to the source connective and to nothing else.
    exclusive: float
    # The confidence of the connective that it comes from.
    source: float

    @property
    def chance(self) -> float:
        score = _INTERCEPT + sum(weight * clue for weight, clue in zip(_WEIGHTS, self, strict=True))
        return round(1 / (1 + math.exp(-score)), 3)


# Fitted on the TED-MDB dev talks by benchmarks/enter.py --fit.
_WEIGHTS, _INTERCEPT = Clues(0.26, 0.18, 0.46, 0.72), -1.33
# In log odds: how much likelier a suggestion is to be right if it has a confident counterpart, on the same
# talks.
_AGREEMENT = 0.4


class Verdicts(NamedTuple):
    """How many earlier proposals of the same words were decided, and how many of those were kept."""

    kept: int = 0
    total: int = 0

    def applied_to(self, estimate: float) -> float:
        return (ESTIMATE_WEIGHT * estimate + self.kept) / (ESTIMATE_WEIGHT + self.total)


class Wording(NamedTuple):
    """The key that verdicts are counted under: a proposal's words, its language and its source connective."""

    # `source` is the proposal's language and the connective projected from, if any; `target` is the proposed
    # words.
    source: str
    target: str

    @classmethod
    def of(cls, language: str, source: str, target: str) -> "Wording":
        return cls(f"{language} {source}", target)

    @classmethod
    def of_colon(cls, language: str) -> "Wording":
        return cls.of(language, "", ":")


def is_tentative(confidence: float | None) -> bool:
    return confidence is not None and confidence < EVEN


def is_faint(confidence: float | None) -> bool:
    return confidence is not None and confidence < FAINT


def log_odds(chance: float) -> float:
    chance = min(max(chance, LEAST_CHANCE / 2), 0.99)
    return math.log(chance / (1 - chance))


def with_agreement(confidence: float) -> float:
    """Raises the confidence of a suggestion that has a confident counterpart in the other language."""
    return round(1 / (1 + math.exp(-_AGREEMENT) * (1 - confidence) / max(confidence, LEAST_CHANCE)), 3)


def colon_chance(language: str) -> float:
    return _CHINESE_COLON if base_language(language) == "zh" else _OTHER_COLON
