"""The shared task's senses: PDTB-2's for English, and the Chinese Discourse Treebank's.

Neither is cut like PDTB-3, so each name becomes the most exact one that is certain.
"""

from collections.abc import Sequence

from discotool.corpus.relations.senses import Scheme, at_level, default_scheme, falls_under
from discotool.corpus.text.languages import base_language

# Each of the task's names, with the senses that it covers.
_ENGLISH = {
    "Temporal.Asynchronous.Precedence": ["Temporal.Asynchronous.Precedence"],
    "Temporal.Asynchronous.Succession": ["Temporal.Asynchronous.Succession"],
    "Temporal.Synchrony": ["Temporal.Synchronous"],
    "Contingency.Cause.Reason": [
        "Contingency.Cause.Reason",
        "Contingency.Cause+Belief.Reason+Belief",
        "Contingency.Cause+SpeechAct.Reason+SpeechAct",
    ],
    "Contingency.Cause.Result": [
        "Contingency.Cause.Result",
        "Contingency.Cause+Belief.Result+Belief",
        "Contingency.Cause+SpeechAct.Result+SpeechAct",
    ],
    "Contingency.Condition": ["Contingency.Condition", "Contingency.Condition+SpeechAct"],
    "Comparison.Contrast": ["Comparison.Contrast"],
    "Comparison.Concession": ["Comparison.Concession", "Comparison.Concession+SpeechAct"],
    "Expansion.Conjunction": ["Expansion.Conjunction"],
    "Expansion.Instantiation": ["Expansion.Instantiation"],
    "Expansion.Restatement": ["Expansion.Equivalence", "Expansion.Level-of-detail"],
    "Expansion.Alternative": ["Expansion.Disjunction"],
    "Expansion.Alternative.Chosen alternative": ["Expansion.Substitution"],
    "Expansion.Exception": ["Expansion.Exception"],
}
_CAUSES = ["Contingency.Cause", "Contingency.Cause+Belief", "Contingency.Cause+SpeechAct"]
_CHINESE = {
    "Temporal": ["Temporal"],
    "Causation": _CAUSES,
    "Conditional": ["Contingency.Condition", "Contingency.Condition+SpeechAct"],
    "Purpose": ["Contingency.Purpose"],
    "Contrast": ["Comparison.Contrast", "Comparison.Concession", "Comparison.Concession+SpeechAct"],
    "Conjunction": ["Expansion.Conjunction"],
    "Alternative": ["Expansion.Disjunction"],
    "Progression": ["Expansion.Progression"],
    "Expansion": ["Expansion"],
}
# The English gold has these too, though the task does not score them.
_UNSCORED = {"Temporal.Asynchronous": ["Temporal.Asynchronous"], "Contingency.Cause": _CAUSES}
# A name is read as the first sense that it covers, unless it covers two different ones.
_READ = {name.lower(): senses[0] for name, senses in (_ENGLISH | _CHINESE).items()} | {
    "expansion.restatement": "Expansion",
    "contrast": "Comparison",
}


def read(name: str, scheme: Scheme) -> str:
    """Returns the sense that a name stands for, or "" for none. The scheme's own names and aliases win."""
    sense = scheme.read(name)
    if sense in scheme.definitions:
        return sense
    return _READ.get(sense.lower(), sense)


def written(senses: Sequence[str], language: str) -> list[str]:
    """Returns the task's names for the senses. One that the task lacks is cut to its class."""
    names = _CHINESE if _is_chinese(language) else _ENGLISH | _UNSCORED
    return list(dict.fromkeys(_name(sense, names) for sense in senses))


def is_scored(name: str, language: str) -> bool:
    return name == "EntRel" or name in (_CHINESE if _is_chinese(language) else _ENGLISH)


def loses_detail(senses: Sequence[str], names: Sequence[str]) -> bool:
    """Whether the names alone would be read as other senses."""
    return [read(name, default_scheme()) for name in names] != list(senses)


def _name(sense: str, names: dict[str, list[str]]) -> str:
    if sense in names:
        return sense
    covering = (name for name, covered in names.items() if any(falls_under(sense, top) for top in covered))
    # A scheme of one's own may use the task's names, with further levels.
    above = (name for name in names if falls_under(sense, name))
    return next(covering, None) or max(above, key=len, default=at_level(sense, 1))


def _is_chinese(language: str) -> bool:
    return base_language(language) == "zh"
