"""Standard output and standard error, for the command line, the window and its worker."""

import os
import sys
from io import TextIOWrapper
from pathlib import Path


def prepare() -> None:
    """Makes both streams take any text. Pipes and files get UTF-8, and a terminal keeps its own encoding."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # Under pythonw.exe. Libraries write warnings and progress bars without asking.
            stream = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
            setattr(sys, name, stream)
        if isinstance(stream, TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
