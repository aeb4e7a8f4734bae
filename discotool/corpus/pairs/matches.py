"""A connective with its counterpart, and the flags that say what Enter would save of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from discotool.corpus.pairs.pair import SOURCE, TARGET, Flag, Mark, Pair
from discotool.corpus.relations.origins import State
from discotool.corpus.text.spans import Span


@dataclass(frozen=True)
class Match:
    """A connective with its counterpart, if any."""

    source: Mark | None
    target: Mark | None
    # How the two compare, whether or not they are tentative. Empty if the pair is one-sided or unaligned.
    comparison: tuple[Flag, ...] = ()
    # The linked words that lie outside the counterpart, on each side.
    stray: tuple[Span, Span] = ((), ())
    # The source and the target, as far as it has them.
    marks: tuple[Mark, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "marks", tuple(filter(None, (self.source, self.target))))

    @property
    def sure(self) -> tuple[Mark, ...]:
        """The marks that are not tentative, and so may be accepted together with others."""
        return tuple([mark for mark in self.marks if not mark.tentative])

    def on(self, side: int) -> Mark | None:
        return self.target if side == TARGET else self.source

    @property
    def flags(self) -> tuple[Flag, ...]:
        """How the marks that Enter would save compare."""
        return tuple(flag for flag in self.all_flags() if flag != Flag.TENTATIVE)

    def all_flags(self, is_faint: Callable[[Mark], bool] = attrgetter("faint")) -> tuple[Flag, ...]:
        """`flags`, and `TENTATIVE` if Enter would leave out a proposal that is not faint."""
        tentative = [mark for mark in self.marks if mark.tentative]
        if not tentative:
            return self.comparison
        noticed = [mark for mark in tentative if not is_faint(mark)]
        flags: tuple[Flag, ...] = ()
        if self.comparison and self.sure:
            # "Projected" never says that both are saved, so it stays as a pointer to the projection.
            is_projected = bool(noticed) and noticed[0].state == State.PROJECTED
            flags = self.comparison if is_projected else (flag_of_single(self.sure[0]),)
        return (*flags, Flag.TENTATIVE) if noticed else flags


def flag_of_single(mark: Mark) -> Flag:
    """The flag of a connective that has no counterpart in its pair."""
    return Flag.UNLINKED if mark.side == SOURCE else Flag.TARGET_ONLY


def marks_in(document_id: int, pair: Pair, matches: Sequence[Match]) -> list[Mark]:
    """The pair's marks that lie in that document."""
    return [
        mark for match in matches for mark in match.marks if pair.sides[mark.side].document_id == document_id
    ]


def pair_flags(pair: Pair, matches: Sequence[Match]) -> list[Flag]:
    flags = [flag for match in matches for flag in match.all_flags()]
    return [*flags, Flag.WEAK_PAIR] if pair.weak else flags
