"""A list that lies in a temporary file, for what an export needs again after its last document."""

import pickle
from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Spool(Generic[Value]):
    def __init__(self, stack: ExitStack) -> None:
        """The file is deleted when `stack` is closed."""
        self._file = stack.enter_context(TemporaryFile())  # noqa: SIM115
        self._ends = [0]

    def append(self, value: Value) -> None:
        self._file.seek(self._ends[-1])
        pickle.dump(value, self._file, pickle.HIGHEST_PROTOCOL)
        self._ends.append(self._file.tell())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __iter__(self) -> Iterator[Value]:
        for start in self._ends[:-1]:
            self._file.seek(start)
            yield pickle.load(self._file)
