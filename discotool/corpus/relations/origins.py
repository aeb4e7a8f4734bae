"""Where a relation or a proposal comes from, and whether a person has accepted it."""

from enum import StrEnum

# Where a proposal or a relation comes from, if not from a model.
COLON, GAP, PROJECTION, CURATOR, IMPORT = "colon", "gap", "projection", "curator", "import"
NEAR_MISS, LEXICON = "near miss", "lexicon"
# An annotator's version of an open case, offered to whoever edits the gold.
DISPUTE = "dispute"


class State(StrEnum):
    SUGGESTED = "suggested"
    PROJECTED = "projected"
    ACCEPTED = "accepted"
