"""What is printed reaches a pipe or a file whole, and a program without streams runs all the same."""

import io
import os
import subprocess
import sys

import pytest
from helpers import tok

from discotool.cli import main


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def printed(monkeypatch, kind, *arguments):
    """Returns the bytes of both streams, which have the encoding of a Western European Windows."""
    streams = [io.TextIOWrapper(kind(), "cp1252", write_through=True) for _ in range(2)]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", streams[0])
        patch.setattr(sys, "stderr", streams[1])
        main(list(arguments))
    return [stream.buffer.getvalue() for stream in streams]


@pytest.fixture
def project(ask, write):
    ask(
        "import", "p", write("a.tok", tok("Altı yıl *çünkü 但是", name="Altı yıl")), "--lang", "tr", "--force"
    )


def test_redirected_output_and_errors_are_utf8(project, monkeypatch):
    assert "Altı yıl" in printed(monkeypatch, io.BytesIO, "documents", "p")[0].decode()
    assert "“但是”" in printed(monkeypatch, io.BytesIO, "documents", "p", "但是", "--remove")[1].decode()


def test_a_terminal_keeps_its_own_encoding(project, monkeypatch):
    assert "çünkü".encode("cp1252") in printed(monkeypatch, Terminal, "search", "p", "çünkü")[0]


def test_a_command_runs_without_streams(ask, write, monkeypatch):
    write("a.txt", "So we left.")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        assert main(["import", "p", "a.txt", "--lang", "en"]) == 0
        sys.stdout.close()
        sys.stderr.close()
    assert ask("stats", "p")["sentences"] == 1


def test_the_worker_writes_progress_bars_without_streams(tmp_path):
    program = """
import multiprocessing, sys, types
from tqdm import tqdm
from discotool.project import worker

def steps(job):
    sys.stdout.write(job)
    return list(tqdm(job))
    yield

# In place of the models, which take seconds to import.
sys.modules["discotool.models.engine"] = types.SimpleNamespace(steps=steps)
near, far = multiprocessing.Pipe()
near.send((1, 0, "ı但"))
far.send = lambda answer: sys.exit(answer[2] != ["ı", "但"])
sys.stdout = sys.stderr = None
worker._serve(far)
"""
    script = tmp_path / "serve.py"
    script.write_text(program, encoding="utf-8")
    assert subprocess.run([sys.executable, script], capture_output=True).returncode == 0


def test_a_reader_that_stops_early_is_no_error(project):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "discotool", "documents", "p"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
