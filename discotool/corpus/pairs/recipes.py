"""The AG and PJ recipes of Chapados Muermans and Kosseim (2022), for one pair at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.pair import Flag
from discotool.corpus.relations.origins import PROJECTION

METHODS = {"ag": "agreement", "pj": "projection"}
PAPER_THRESHOLD = 0.85


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # None means the encoder's threshold, or with `paper` the paper's.
    threshold: float | None = None
    need_candidate: bool = True
    # The share to drop of the sentences with a candidate in non-discourse use.
    drop_share: float = 0.5
    seed: int = 0
    # Links and scores from multilingual BERT's layer 8 with itermax, in place of the project's.
    paper: bool = False

    def __post_init__(self) -> None:
        if not (0 <= (self.threshold or 0) <= 1 and 0 <= self.drop_share <= 1):
            raise DiscotoolError("The threshold and the share to drop must each be between 0 and 1.")

    def lot(self, words: Sequence[str]) -> bytes:
        """Returns a sentence's seeded random sort key, independent of the rest of the project."""
        return blake2b(f"{self.seed} {' '.join(words)}".encode(), digest_size=8).digest()


def qualifies(method: str, matches: Sequence[Match], side: int) -> bool:
    if method == "ag":
        return all(match.comparison in ((Flag.AGREE,), (Flag.SENSE_DIFFERS,)) for match in matches)
    return any(mark.side == side and mark.origin == PROJECTION for match in matches for mark in match.marks)
