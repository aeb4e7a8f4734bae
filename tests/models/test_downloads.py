"""Against a hub on this computer."""

import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from helpers import tiny_bert

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import silent
from discotool.models.encoder import download
from discotool.models.encoder.catalog import ENCODERS, FILES, locate
from discotool.models.fine_tuning.bases import fetch_base

WEIGHTS = bytes(range(256)) * 100_000


@pytest.fixture
def hub(hub_at):
    class Handler(BaseHTTPRequestHandler):
        # By a part of the path.
        statuses, starts = {}, []

        def do_HEAD(self, start=0):
            content = WEIGHTS if "model.safetensors" in self.path else b"{}"
            status = next(
                (code for part, code in self.statuses.items() if part in self.path), 206 if start else 200
            )
            self.send_response(status)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{sha256(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content) - start))
            self.end_headers()
            return content[start:]

        def do_GET(self):
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            self.starts += [start] if "model.safetensors" in self.path else []
            with suppress(OSError):
                self.wfile.write(self.do_HEAD(start))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub_at(server.server_port)
        yield Handler
        server.shutdown()


def broken_off():
    def stop(stage, done, total):
        if done > 11:
            raise Cancelled

    with pytest.raises(Cancelled):
        download.fetch("some/model", "It", FILES, stop)


def test_a_broken_download_goes_on_where_it_stopped(hub):
    broken_off()
    folder = download.fetch("some/model", "It", FILES, silent)
    assert (folder / "model.safetensors").read_bytes() == WEIGHTS
    assert [start > 0 for start in hub.starts] == [False, True]


def test_a_damaged_part_is_not_finished_into_a_model(hub, tmp_path):
    broken_off()
    with next(tmp_path.rglob("*.discotool-part")).open("r+b") as part:
        part.write(b"damage")
    with pytest.raises(download.NotFetched, match="damaged"):
        download.fetch("some/model", "It", FILES, silent)
    assert (download.fetch("some/model", "It", FILES, silent) / "model.safetensors").read_bytes() == WEIGHTS


def test_other_weights_are_refused_and_do_not_hide_the_right_ones(encoder, request, tmp_path):
    right = locate(encoder)
    request.getfixturevalue("hub").statuses[encoder.revision] = 404
    with pytest.raises(DiscotoolError, match="not those that discotool was made for"):
        download.download(encoder, silent)
    later = next(tmp_path.rglob("snapshots")) / ("b" * 40)
    later.symlink_to(right)
    assert locate(encoder) == later


@pytest.mark.parametrize(
    ("file", "status", "cause"),
    [
        ("vocab.txt", 429, "too many requests"),
        ("config", 500, "error 500"),
        ("model.safe", 404, "does not give"),
    ],
)
def test_each_refusal_has_its_own_cause(hub, file, status, cause):
    hub.statuses[file] = status
    with pytest.raises(DiscotoolError, match=cause):
        fetch_base("some/model", silent)


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(DiscotoolError, match="offline mode"):
        download.download(ENCODERS["labse"], silent)


@pytest.mark.parametrize(
    ("gone", "cause"), [("tokenizer*", "tokenizer's words"), ("tokenizer_config.json", "tokenizer_config")]
)
def test_a_base_without_its_tokenizer_is_refused(tmp_path, gone, cause):
    for path in Path(tiny_bert(tmp_path / "bert")).glob(gone):
        path.unlink()
    with pytest.raises(DiscotoolError, match=cause):
        fetch_base(str(tmp_path / "bert"), silent)
