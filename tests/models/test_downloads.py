"""Against a hub on this computer."""

import os
import select
import socket
import threading
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

import numpy as np
import pytest
import safetensors.numpy
from helpers import tiny_bert
from huggingface_hub import close_session, hf_hub_download
from local_hub import Hub, etag

from discotool.corpus.errors import Cancelled, DiscotoolError
from discotool.corpus.progress import silent
from discotool.models.encoder import download
from discotool.models.encoder.cache import VectorCache
from discotool.models.encoder.catalog import ENCODERS, FILES, PinnedFile, fingerprint, hub_folder, locate
from discotool.models.encoder.hub import NotFetched
from discotool.models.encoder.mirror import mirror, set_mirror
from discotool.models.fine_tuning.bases import fetch_base
from discotool.project.models.encoders import prepare_encoder

WEIGHTS = safetensors.numpy.save(
    {
        "embeddings.LayerNorm.weight": np.ones(8, np.float32),
        "embeddings.word_embeddings.weight": np.arange(5_000_000, dtype=np.float32),
    }
)
CONTENTS = {
    "config.json": b'{"model_type": "bert"}',
    "tokenizer.json": b'{"version": "1.0"}',
    "tokenizer_config.json": b"{}",
    "model.safetensors": WEIGHTS,
}
TOKEN = "hf_made_up"
DAMAGES = {
    "weights": ("model.safetensors", len(WEIGHTS) // 2),
    "header": ("model.safetensors", 0),
    "tokenizer": ("tokenizer.json", 3),
    "config": ("config.json", 3),
}
each_damage = pytest.mark.parametrize(("name", "at"), DAMAGES.values(), ids=DAMAGES)


@pytest.fixture
def hub(hub_at, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    with Hub(CONTENTS) as server:
        hub_at(server.server_port)
        yield server


@pytest.fixture
def small(hub, monkeypatch, write):
    """An encoder whose pinned files are those of the hub."""
    for name in FILES:
        folder = write(f"copy/{name}", CONTENTS[name]).parent
    info = replace(
        ENCODERS["labse"],
        repository="some/encoder",
        revision=Hub.COMMIT,
        files=tuple(PinnedFile(n, len(CONTENTS[n]), sha256(CONTENTS[n]).hexdigest()) for n in FILES),
        fingerprint=fingerprint(folder),
    )
    monkeypatch.setitem(ENCODERS, "labse", info)
    return info


@pytest.fixture
def no_symlinks(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError("A required privilege is not held by the client")

    monkeypatch.setattr(os, "symlink", refuse)


@pytest.fixture(params=["symlinks", "no symlinks"])
def any_system(request):
    if request.param == "no symlinks":
        request.getfixturevalue("no_symlinks")


def fetched(progress=silent):
    return (download.fetch("some/model", "It", FILES, progress) / "model.safetensors").read_bytes()


def prepared():
    """Whether the encoder that is then in use has the right files."""
    folder = locate(prepare_encoder(None, "labse"))
    return all((folder / name).read_bytes() == CONTENTS[name] for name in FILES)


def zeroed(content, at):
    return (content[:at] + bytes(4096) + content[at + 4096 :])[: len(content)]


def damage(path, at):
    later = path.stat().st_mtime + 60
    path.write_bytes(zeroed(path.read_bytes(), at))
    os.utime(path, (later, later))


def stored_bytes(folder):
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())


def in_cache(repository, contents, commit=Hub.COMMIT, *, linked=True):
    """Lays the files out as the hub's client does."""
    folder = hub_folder(repository) / "snapshots" / commit
    blobs = hub_folder(repository) / "blobs"
    folder.mkdir(parents=True)
    blobs.mkdir(exist_ok=True)
    for name, content in contents.items():
        if linked:
            (blobs / etag(name, content)).write_bytes(content)
            try:
                (folder / name).symlink_to(Path("..", "..", "blobs", etag(name, content)))
            except OSError:
                pytest.skip("links need a privilege on Windows")
        else:
            (folder / name).write_bytes(content)
    return folder


def broken_off():
    def stop(stage, done, total):
        if done >= 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetched(stop)


def test_a_stopped_download_ends_at_once_and_goes_on_where_it_stopped(hub):
    broken_off()
    assert fetched() == WEIGHTS
    first, second = hub.starts
    assert (first, 1_900_000 < second < 3_000_000) == (0, True)


def test_progress_is_told_for_every_megabyte(hub):
    steps = set()
    fetched(lambda stage, done, total: steps.add((stage.split()[0], done)))
    assert {done for stage, done in steps if stage == "Downloading"} == set(range(21))


@pytest.mark.parametrize("every", [8_000_000, 1_000_000])
def test_a_link_that_keeps_dropping_gets_there(hub, every):
    hub.drops_after = every
    assert fetched() == WEIGHTS
    assert hub.starts == list(range(0, len(WEIGHTS), every))


def test_a_server_that_cannot_resume_sends_the_whole_file_again(hub):
    broken_off()
    hub.resumes = False
    assert fetched() == WEIGHTS


def test_a_download_that_gets_no_further_is_given_up(hub, monkeypatch):
    monkeypatch.setattr(download, "_PAUSE_SECONDS", 0)
    hub.drops_after, hub.resumes = 1_000_000, False
    with pytest.raises(NotFetched, match="broke off"):
        fetched()


def test_a_damaged_part_is_not_finished_into_a_model(hub, tmp_path):
    broken_off()
    damage(next(tmp_path.rglob("*.discotool-part")), 0)
    with pytest.raises(NotFetched, match="damaged"):
        fetched()
    assert fetched() == WEIGHTS


@each_damage
def test_an_encoder_that_arrives_damaged_is_discarded_and_the_next_try_works(hub, small, name, at):
    hub.sent[name] = zeroed(CONTENTS[name], at)
    with pytest.raises(DiscotoolError, match=f"{name} arrived damaged"):
        prepared()
    assert locate(small) is None
    hub.sent.clear()
    assert prepared()


@each_damage
def test_any_other_model_is_checked_against_the_hubs_checksums(hub, name, at):
    hub.sent[name] = zeroed(CONTENTS[name], at)
    with pytest.raises(DiscotoolError, match=f"{name} arrived damaged"):
        fetch_base("some/model", silent)
    hub.sent.clear()
    assert (fetch_base("some/model", silent) / name).read_bytes() == CONTENTS[name]


@pytest.mark.parametrize("name", FILES)
def test_a_mirror_that_vouches_for_other_files_is_not_believed(hub, small, name):
    hub.files[name] = zeroed(CONTENTS[name], len(CONTENTS[name]) // 2)
    with pytest.raises(DiscotoolError, match=r"not the one that discotool was made for|arrived damaged"):
        prepared()
    assert locate(small) is None


def test_a_mirror_with_the_newest_revision_alone_serves(hub, small):
    hub.statuses[small.revision], hub.commit = 404, "b" * 40
    assert prepared()


def test_a_server_that_is_no_hub_is_named_as_such(hub, tmp_path):
    hub.commit = "not a commit"
    with pytest.raises(NotFetched, match="does not answer as"):
        fetched()


@each_damage
@pytest.mark.parametrize("linked", [True, False])
def test_a_damaged_encoder_in_the_cache_is_replaced(hub, small, linked, name, at):
    damage(in_cache(small.repository, CONTENTS, linked=linked) / name, at)
    assert prepared()
    assert len(hub.starts) == (name == "model.safetensors")


def test_damage_after_the_download_is_found_and_its_vectors_are_forgotten(hub, small, any_system):
    assert prepared()
    vectors = VectorCache(f"{small.fingerprint}-1")
    vectors.put({("but",): b"from damaged weights"})
    damage(locate(small) / "model.safetensors", len(WEIGHTS) // 2)
    assert prepared()
    assert vectors.get([("but",)]) == {}


@pytest.mark.slow
def test_the_models_never_run_on_a_damaged_encoder(hub, small):
    from discotool.models.encoder.frozen import Encoder
    from discotool.models.encoder.linear import Precision

    damage(in_cache(small.repository, CONTENTS) / "model.safetensors", len(WEIGHTS) // 2)
    with pytest.raises(DiscotoolError, match="was damaged"):
        Encoder(small, Precision.PLAIN).read([("but",)])
    # So the window downloads it again.
    assert locate(small) is None


@each_damage
def test_a_damaged_base_in_the_cache_is_replaced(hub, any_system, name, at):
    damage(fetch_base("some/model", silent) / name, at)
    assert (fetch_base("some/model", silent) / name).read_bytes() == CONTENTS[name]


def test_a_base_without_known_checksums_is_replaced_if_it_cannot_be_read(hub):
    damage(in_cache("some/model", CONTENTS, linked=False) / "model.safetensors", 0)
    assert (fetch_base("some/model", silent) / "model.safetensors").read_bytes() == WEIGHTS


def test_a_damaged_folder_of_the_users_is_refused_and_left_alone(hub, small, tmp_path):
    weights = tmp_path / "copy" / "model.safetensors"
    prepare_encoder(None, str(weights.parent))
    damage(weights, len(WEIGHTS) // 2)
    for choice in ("labse", str(weights.parent)):
        with pytest.raises(DiscotoolError, match=r"model\.safetensors is damaged"):
            prepare_encoder(None, choice)
    assert prepared()
    assert weights.is_file()


@pytest.mark.parametrize("linked", [True, False])
@pytest.mark.parametrize("commit", [Hub.COMMIT, "b" * 40])
def test_what_is_in_the_cache_already_works_without_the_hub(hub, small, commit, linked):
    other = {} if commit == small.revision else {"config.json": b'{"model_type": "bert", "edited": true}'}
    folder = in_cache(small.repository, CONTENTS | other, commit, linked=linked)
    assert locate(prepare_encoder(None, "labse")) == fetch_base(small.repository, silent) == folder
    assert hub.tokens == set()


def test_other_weights_in_the_cache_stay_and_do_not_hide_the_right_ones(hub, small):
    other = safetensors.numpy.save({"embeddings.LayerNorm.weight": np.zeros(8, np.float32)})
    folder = in_cache(small.repository, CONTENTS | {"model.safetensors": other}, "0" * 40)
    assert prepared()
    assert (folder / "model.safetensors").read_bytes() == other


def test_the_encoder_is_stored_once_where_the_hubs_client_finds_it(hub, small, any_system, tmp_path):
    assert prepared()
    assert stored_bytes(tmp_path / "hub") < 1.01 * len(WEIGHTS)
    found = hf_hub_download(small.repository, "model.safetensors", revision=Hub.COMMIT, local_files_only=True)
    assert Path(found).parent == locate(small)


def test_a_second_copy_that_an_earlier_release_left_is_deleted(hub, small, tmp_path):
    in_cache(small.repository, CONTENTS, linked=False)
    (hub_folder(small.repository) / "blobs" / sha256(WEIGHTS).hexdigest()).write_bytes(WEIGHTS)
    assert prepared()
    assert stored_bytes(tmp_path / "hub") < 1.01 * len(WEIGHTS)


def test_a_mirror_from_the_environment_gets_no_token(hub):
    assert fetched() == WEIGHTS
    assert hub.tokens == {None}


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_hub_gets_the_token_and_the_server_that_it_sends_on_to_does_not(hub, monkeypatch, host):
    monkeypatch.setattr("discotool.models.encoder.hub.OFFICIAL", hub.address)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
    with Hub(CONTENTS) as storage:
        hub.redirect = f"http://{host}:{storage.server_port}"
        assert fetched() == WEIGHTS
    assert (hub.tokens, storage.tokens) == ({f"Bearer {TOKEN}"}, {None})


def test_a_mirror_cannot_have_the_token_used_by_sending_on_to_the_hub(hub, monkeypatch):
    with Hub(CONTENTS) as official:
        monkeypatch.setattr("discotool.models.encoder.hub.OFFICIAL", official.address)
        hub.redirect = official.address
        assert fetched() == WEIGHTS
    assert hub.tokens == official.tokens == {None}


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


def test_a_chosen_mirror_is_used_and_gets_no_token(hub, request):
    request.getfixturevalue("no_network")
    with pytest.raises(NotFetched, match="not reached"):
        download.fetch("some/model", "It", FILES, silent)
    set_mirror(f" http://127.0.0.1:{hub.server_port}/ ")
    assert (download.fetch("some/model", "It", FILES, silent) / "model.safetensors").read_bytes() == WEIGHTS
    assert hub.tokens == {None}
    set_mirror("")
    with pytest.raises(NotFetched, match="not reached"):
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
            with socket.create_connection(("127.0.0.1", hub.server_port)) as server:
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
    assert set(relayed) == {hub.server_port}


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
