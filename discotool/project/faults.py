"""The log of unexpected errors, for a bug report."""

import platform
import time
import traceback
from contextlib import suppress
from pathlib import Path

from discotool.corpus.version import VERSION
from discotool.models.encoder.catalog import user_folder

_MOST_BYTES = 10**6


def log_path() -> Path:
    return user_folder("data") / "faults.log"


def record(error: BaseException) -> str:
    """Adds the error to the log, if that can be written, and returns the entry."""
    system = f"Python {platform.python_version()}, {platform.platform()}"
    about = f"discotool {VERSION}, {system}"
    entry = f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{about}\n{''.join(traceback.format_exception(error))}"
    with suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        is_long = path.exists() and path.stat().st_size > _MOST_BYTES
        with path.open("w" if is_long else "a", encoding="utf-8", errors="replace") as file:
            file.write(entry + "\n")
    return entry


def summary(error: BaseException) -> str:
    return f"That failed through a fault in discotool: {repr(error)[:300]}. Your work is saved."
