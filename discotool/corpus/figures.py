"""A measured figure together with its scope, so that neither is ever shown without the other."""

from dataclasses import dataclass

TOO_FEW = "too few to say"
# With fewer cases, one of them moves a share by more than five points.
LEAST_CASES = 20


@dataclass(frozen=True, kw_only=True)
class Scope:
    """What a figure was measured on, as in “120 connectives in the Turkish dev split”."""

    cases: int
    # What was counted, in the singular.
    unit: str
    # Which sentences, as a phrase that can follow “in”.
    sentences: str

    def __str__(self) -> str:
        unit = self.unit if self.cases == 1 else f"{self.unit}s"
        return f"{self.cases:,} {unit} in {self.sentences}"


@dataclass(frozen=True, kw_only=True)
class Figure:
    # What is measured, such as “Connective F1”.
    name: str
    value: float | None
    scope: Scope
    interval: tuple[float, float] | None = None
    decimals: int = 1
    # A figure from fewer cases, or with a wider interval, is too uncertain to be shown.
    least_cases: int = LEAST_CASES
    widest_interval: float | None = None

    @property
    def is_known(self) -> bool:
        if self.interval and self.widest_interval is not None:
            low, high = self.interval
            if high - low > self.widest_interval:
                return False
        return self.value is not None and self.scope.cases >= self.least_cases

    @property
    def number(self) -> str:
        """The value and its interval, for a table that gives the scope in the same row."""
        if not self.is_known:
            return TOO_FEW
        number = f"{self.value:.{self.decimals}f}"
        if self.interval is None:
            return number
        low, high = self.interval
        return f"{number} ({low:.{self.decimals}f} to {high:.{self.decimals}f})"

    def __str__(self) -> str:
        if not self.is_known:
            return f"{self.name}: {TOO_FEW} ({self.scope})"
        return f"{self.name} {self.number} on {self.scope}"
