"""Progress on standard error."""

import sys
from typing import Any, Self


class ProgressBar:
    """Shows one bar per stage of a job. A stage that ends within a second gets no bar."""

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
