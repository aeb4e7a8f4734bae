"""Against a hub on this computer."""

import os
import select
import socket
import threading
from contextlib import suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from helpers import tiny_bert
from huggingface_hub import close_session

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import silent
from discotool.models.encoder import download
from discotool.models.encoder.catalog import ENCODERS, FILES, locate
from discotool.models.encoder.mirror import mirror, set_mirror
from discotool.models.fine_tuning.bases import fetch_base

WEIGHTS = bytes(range(256)) * 100_000


@pytest.fixture
def hub(hub_at):
    class Handler(BaseHTTPRequestHandler):
        # By a part of the path.
        statuses, starts, tokens = {}, [], set()

        def do_HEAD(self, start=0):
            self.tokens.add(self.headers.get("Authorization"))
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
        Handler.port = server.server_port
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


def test_a_chosen_mirror_is_used_and_gets_no_token(hub, request, monkeypatch):
    request.getfixturevalue("no_network")
    monkeypatch.setenv("HF_TOKEN", "secret")
    with pytest.raises(download.NotFetched, match="not reached"):
        download.fetch("some/model", "It", FILES, silent)
    set_mirror(f" http://127.0.0.1:{hub.port}/ ")
    assert (download.fetch("some/model", "It", FILES, silent) / "model.safetensors").read_bytes() == WEIGHTS
    assert hub.tokens == {None}
    set_mirror("")
    with pytest.raises(download.NotFetched, match="not reached"):
        download.fetch("other/model", "It", FILES, silent)


@pytest.mark.parametrize("address", ["my mirror", "ftp://127.0.0.1", "https://", "http://[", "http://a:b"])
def test_what_is_no_address_is_refused_as_a_mirror(no_network, address):
    with pytest.raises(DiscotoolError, match="not a web address"):
        set_mirror(address)
    assert mirror() == ""


def test_a_download_goes_through_a_socks_proxy(hub, monkeypatch):
    relayed = []

    class Socks(StreamRequestHandler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\5\0")
            relayed.append(int.from_bytes(self.rfile.read(10)[-2:]))
            self.wfile.write(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", hub.port)) as server:
                other = {server: self.connection, self.connection: server}
                while data := (ready := select.select(other, [], [])[0][0]).recv(2**16):
                    other[ready].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        # The hub's client reads the proxy when it opens its session.
        close_session()
        try:
            folder = download.fetch("some/model", "It", FILES, silent)
        finally:
            close_session()
            proxy.shutdown()
    assert (folder / "model.safetensors").read_bytes() == WEIGHTS
    assert set(relayed) == {hub.port}


def test_offline_mode_is_named(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(DiscotoolError, match="offline mode"):
        download.download(ENCODERS["labse"], silent)


@pytest.mark.parametrize(
    ("gone", "cause"), [("tokenizer*", "tokenizer's words"), ("tokenizer_config.json", "tokenizer_config")]
)
@pytest.mark.slow
def test_a_base_without_its_tokenizer_is_refused(tmp_path, gone, cause):
    for path in Path(tiny_bert(tmp_path / "bert")).glob(gone):
        path.unlink()
    with pytest.raises(DiscotoolError, match=cause):
        fetch_base(str(tmp_path / "bert"), silent)
