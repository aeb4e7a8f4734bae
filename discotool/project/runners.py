"""Where model jobs run. The window sends them to a worker process; scripts run them in their own process."""

from enum import IntEnum
from typing import Protocol

from discotool.corpus.progress import Progress, silent
from discotool.models.jobs import Job, Result


class Priority(IntEnum):
    ON_SCREEN = 0
    RETRAIN = 1
    BACKLOG = 2


class Runner(Protocol):
    def run(self, job: Job[Result], priority: Priority, progress: Progress = silent) -> Result: ...


class InProcess:
    def run(self, job: Job[Result], priority: Priority, progress: Progress = silent) -> Result:
        from discotool.models.engine import steps

        running = steps(job)
        while True:
            try:
                report = next(running)
            except StopIteration as end:
                return end.value
            progress(*report)
