import gc
import json
import os
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import connectives
from hypothesis import settings
from local_hub import closed_port, move_hub

from discotool.cli import main
from discotool.corpus.disk.paths import LongPath
from discotool.project import faults
from discotool.project.models.encoders import prepare_encoder

pytest_plugins = ["shortcuts", "slow_tests"]

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if "PYTEST_XDIST_WORKER" in os.environ:
    # Else the threads of each process's torch would fight over the same cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
# At the default threshold, collecting takes a tenth of the run.
gc.set_threshold(20_000)
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps the tests out of the user's own cache and preferences."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISCOTOOL_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def shared():
    if not (SHARED / "corpora").is_dir():
        pytest.skip("the corpora are not beside this clone")
    return SHARED


@pytest.fixture(scope="session")
def encoder(home):
    """The real default encoder, downloaded on the first run."""
    return prepare_encoder(None, "labse")


@pytest.fixture(scope="session")
def second_encoder(home):
    """Multilingual BERT, which the paper's word links use, downloaded on the first run."""
    return prepare_encoder(None, "mbert")


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command line, run in the test's folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        status = main([str(argument) for argument in arguments])
        outcome = Outcome(status, *capsys.readouterr())
        assert "fault in discotool" not in outcome.err, faults.log_path().read_text(encoding="utf-8")[-4000:]
        return outcome

    return command


@pytest.fixture
def ask(run):
    """A command that must succeed, and its JSON."""

    def command(*arguments):
        outcome = run(*arguments, "--json")
        assert outcome.status == 0, outcome.err
        return json.loads(outcome.out)

    return command


@pytest.fixture
def write(tmp_path):
    def file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only in this form does Windows take a name such as con.txt.
        LongPath(path).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return file


@pytest.fixture
def tagged(ask, write, tmp_path):
    """The connectives that the English model of p.discotool finds."""

    def tag(text="Karl waited blick the others stayed."):
        options = "--lang", "en", "--project", "p.discotool", "--overwrite"
        ask("tag", write("new.txt", text), "-o", "new.tok", *options)
        return connectives(tmp_path / "new.tok")

    return tag


@pytest.fixture
def hub_at(tmp_path, monkeypatch):
    """An empty model cache, with the hub moved to a port of this computer."""

    def move(port):
        monkeypatch.setenv("DISCOTOOL_HOME", str(tmp_path / "home"))
        move_hub(monkeypatch, port, tmp_path / "hub")

    return move


@pytest.fixture
def no_network(hub_at):
    with closed_port() as port:
        hub_at(port)
        yield


@pytest.fixture
def slow_hub(hub_at):
    """A hub whose weights trickle in for a minute."""
    block, blocks = bytes(2**20), 1200

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{Path(self.path).stem}"')
            self.send_header("Content-Length", str(len(block) * blocks if "model." in self.path else 2))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            try:
                for part in [block] * blocks if "model." in self.path else [b"{}"]:
                    self.wfile.write(part)
                    time.sleep(0.05)
            except OSError:
                pass

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub_at(server.server_port)
        yield
        server.shutdown()


@pytest.fixture
def app(qtbot):
    from window import Driver

    return Driver(qtbot)
