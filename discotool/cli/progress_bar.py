"""Progress on standard error."""

import sys
from typing import Any, Self


class ProgressBar:
    """One bar per stage. Work that is over within a second shows none."""

    def __init__(self) -> None:
        self._stage = ""
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def __call__(self, stage: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if stage != self._stage:
            self.__exit__()
            self._stage = stage
            live = sys.stderr.isatty()
            self._bar = tqdm(
                desc=stage, unit="", smoothing=0.05, delay=1, leave=not live, mininterval=0.2 if live else 10
            )
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)
