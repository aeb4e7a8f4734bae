"""The name and the level of every rule. The names are stored in projects, so they must not change."""

from enum import StrEnum

from discotool.corpus.errors import DiscotoolError


class Level(StrEnum):
    # No scheme allows it.
    ERROR = "error"
    # It has legitimate exceptions.
    WARNING = "warning"


class Rule(StrEnum):
    """A rule, by its name. `about` says what it finds."""

    level: Level
    about: str

    def __new__(cls, name: str, level: Level = Level.WARNING, about: str = "") -> "Rule":
        rule = str.__new__(cls, name)
        rule._value_ = name
        rule.level = level
        rule.about = about
        return rule

    DUPLICATE = "duplicate", Level.ERROR, "The same relation twice"
    MISSING_PART = "missing-part", Level.ERROR, "A relation without its type, signal, sense or an argument"
    EXTRA_PART = "extra-part", Level.ERROR, "A part that the relation's type cannot have"
    EQUAL_ARGUMENTS = "equal-arguments", Level.ERROR, "Arg1 and Arg2 are the same words"
    OVERLAP = "overlapping-arguments", Level.ERROR, "Arg1 and Arg2 share words"
    PAST_THE_TEXT = "past-the-text", Level.ERROR, "A span that ends past the text"
    UNKNOWN_SENSE = "unknown-sense", Level.ERROR, "A sense that is not in the scheme"

    COMPETING = "competing-arguments", Level.WARNING, "Two relations at one place, with different arguments"
    NO_ARGUMENTS = "no-arguments", Level.WARNING, "A connective alone, where all relations were reviewed"
    PUNCTUATION = "connective-punctuation", Level.WARNING, "A connective with punctuation at its edge"
    CUT_WORD = "cut-word", Level.WARNING, "A connective that begins or ends inside a word"
    POSITION = "connective-position", Level.WARNING, "A connective that is not where the scheme puts it"
    UNBALANCED = "unbalanced-marks", Level.WARNING, "A bracket or a quotation mark without its partner"
    BESIDE_EXPLICIT = (
        "inserted-beside-explicit",
        Level.WARNING,
        "An inserted word that is in the text already",
    )
    INSERTED_SENSE = "inserted-sense", Level.WARNING, "An inserted word that does not fit the sense"
    ENTREL_IN_CLAUSE = "entrel-in-clause", Level.WARNING, "An EntRel inside a clause"
    MISSING_RELATION = "missing-relation", Level.WARNING, "Reviewed neighbours with no relation"
    BROAD_SENSE = "broad-sense", Level.WARNING, "A sense above the scheme's leaves"
    RARE_SENSE = "rare-sense", Level.WARNING, "A sense that a common connective has nowhere else"
    LEXICON_SENSE = "lexicon-sense", Level.WARNING, "A sense that the lexicon does not give the connective"
    COUNTERPARTS = "differing-counterparts", Level.WARNING, "A relation whose counterpart has another sense"
    INCONSISTENT = (
        "inconsistent-label",
        Level.WARNING,
        "The same words in the same context, labelled otherwise",
    )
    DOUBTED = "model-doubt", Level.WARNING, "A reviewed label that the model doubts"
    UNSURE = "unsure", Level.WARNING, "A relation that is marked as unsure"


def rule_named(name: str) -> Rule:
    try:
        return Rule(name.strip().lower())
    except ValueError:
        raise DiscotoolError(f"There is no rule “{name}”. The rules are: {', '.join(Rule)}.") from None
