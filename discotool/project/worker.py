"""The worker process that runs the models. It only computes results, and never opens the project."""

import io
import itertools
import logging
import multiprocessing
import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.models.jobs import Job, Model, Result
from discotool.project import streams
from discotool.project.runners import Priority

_PROGRESS, _DONE, _FAILED, _WARNING = range(4)
_MODELS_KEPT = 6
_log = logging.getLogger(__name__)
# In the worker: weights by the number that `_Pickler` gave them.
_received: dict[int, bytes] = {}


class WorkerStopped(DiscotoolError):
    def __init__(self) -> None:
        super().__init__(
            "The process that runs the models stopped, perhaps for lack of memory. Your work is saved."
        )


class _Pickler(pickle.Pickler):
    """Sends each model's weights once, and from then on only their number."""

    def __init__(self, file: io.BytesIO, sent: dict[bytes, int]) -> None:
        super().__init__(file)
        self._sent = sent

    def reducer_override(self, obj: Any) -> Any:
        if not isinstance(obj, Model):
            return NotImplemented
        is_new = obj.data not in self._sent
        if is_new and len(self._sent) >= _MODELS_KEPT:
            self._sent.clear()
        number = self._sent.setdefault(obj.data, len(self._sent))
        return _with_weights, ({**vars(obj), "data": obj.data if is_new else None}, number)


def _with_weights(fields: dict[str, Any], number: int) -> Model:
    if fields["data"] is not None:
        _received[number] = fields["data"]
    return Model(**{**fields, "data": _received[number]})


class _Process:
    """One run of the worker process, from start to exit, and the callers that are waiting on it."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), name="discotool-worker", daemon=True)
        self.process.start()
        far_end.close()
        self.waiting: dict[int, queue.SimpleQueue[tuple[int, Any]]] = {}
        self._sending = threading.Lock()
        self._sent: dict[bytes, int] = {}
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.listener.start()

    def send(self, *message: Any) -> None:
        # A dead worker is noticed by the listener.
        with self._sending, suppress(OSError):
            _Pickler(data := io.BytesIO(), self._sent).dump(message)
            self._pipe.send_bytes(data.getbuffer())

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                number, *answer = self._pipe.recv()
                if answer[0] == _WARNING:
                    self._warn(answer[1])
                elif inbox := self.waiting.get(number):
                    inbox.put(tuple(answer))
        self.process.join()


class Worker:
    """A `Runner` for any number of threads. It starts at the first job, and again after a crash."""

    def __init__(self, warn: Callable[[str], object] = _log.warning) -> None:
        """`warn` is called, from another thread, with warnings such as a fallback from the GPU to the CPU."""
        self._warn = warn
        self._current: _Process | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._numbers = itertools.count()

    @property
    def pid(self) -> int | None:
        return self._current.process.pid if self._current else None

    def start(self) -> _Process:
        with self._lock:
            if self._closed:
                raise Cancelled
            if self._current is None or not self._current.listener.is_alive():
                self._current = _Process(self._warn)
            return self._current

    def run(self, job: Job[Result], priority: Priority, progress: Progress = silent) -> Result:
        worker, number = self.start(), next(self._numbers)
        inbox = worker.waiting[number] = queue.SimpleQueue()
        report = "Starting the models", 0, 0
        try:
            worker.send(number, priority, job)
            while worker.listener.is_alive():
                with suppress(queue.Empty):
                    kind, value = inbox.get(timeout=0.1)
                    if kind == _DONE:
                        return value
                    if kind == _FAILED:
                        raise value
                    report = value
                # Called even when there is no new progress, so that the callback can cancel the job.
                progress(*report)
            raise Cancelled if self._closed else WorkerStopped
        finally:
            del worker.waiting[number]
            worker.send(number, priority, None)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self._current:
            self._current.process.kill()
            self._current.listener.join()


def _serve(pipe: Any) -> None:
    streams.prepare()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    orders: queue.SimpleQueue[tuple[int, Priority, Job[Any] | None]] = queue.SimpleQueue()

    def receive() -> None:
        with suppress(EOFError, OSError):
            while True:
                orders.put(pipe.recv())
        os._exit(0)

    threading.Thread(target=receive, daemon=True).start()

    from discotool.models.engine import steps

    class Relay(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            pipe.send((0, _WARNING, record.getMessage()))

    logging.getLogger(steps.__module__).addHandler(Relay(logging.WARNING))

    running: dict[tuple[Priority, int], Any] = {}
    while True:
        while not running or not orders.empty():
            number, priority, job = orders.get()
            if job is None:
                running.pop((priority, number), None)
            else:
                running[priority, number] = steps(job)
        key = min(running)
        kind, value = _advance(running[key])
        if kind != _PROGRESS:
            del running[key]
        pipe.send((key[1], kind, value))


def _advance(job: Any) -> tuple[int, Any]:
    try:
        return _PROGRESS, next(job)
    except StopIteration as end:
        return _DONE, end.value
    except DiscotoolError as error:
        return _FAILED, error
