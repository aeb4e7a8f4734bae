"""The compact copy of an encoder. All tests but the last use a tiny made-up BERT."""

import json
import os
import shutil
from dataclasses import replace
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import numpy as np
import pytest
import torch
from helpers import RESULT, Script, lesson, parallel_project, tree
from local_hub import Hub
from safetensors.numpy import load_file, save, save_file
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import silent
from discotool.models import engine, jobs
from discotool.models.encoder import frozen
from discotool.models.encoder.bert import PackedWords
from discotool.models.encoder.catalog import (
    ENCODERS,
    FILES,
    WEIGHTS,
    EncoderInfo,
    PinnedFile,
    fingerprint,
    hub_folder,
    locate,
)
from discotool.models.encoder.linear import Precision
from discotool.models.fine_tuning.bases import fetch_base
from discotool.project.models.encoders import prepare_encoder, runs_compact
from discotool.project.runners import InProcess, Priority

_spec = spec_from_file_location("compact_encoder", Path(__file__).parents[2] / "packaging/compact_encoder.py")
compact_encoder = module_from_spec(_spec)
_spec.loader.exec_module(compact_encoder)

WIDTH = 64
LAYERS = 9
WORDS = ["[UNK]", "[CLS]", "[SEP]", *(f"w{number}" for number in range(300))]
SENTENCE = ("w0", "w7", "w299")


def tiny_files():
    draws = np.random.default_rng(0)
    shapes = {
        "embeddings.word_embeddings.weight": (len(WORDS), WIDTH),
        "embeddings.position_embeddings.weight": (16, WIDTH),
        "embeddings.token_type_embeddings.weight": (2, WIDTH),
    }
    linears = ["pooler.dense"]
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        linears += [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        linears += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
        norms += [f"{layer}.{part}.LayerNorm" for part in ("attention.output", "output")]
    shapes |= {f"{name}.weight": (WIDTH, WIDTH) for name in linears}
    shapes |= {f"{name}.bias": (WIDTH,) for name in linears + norms}
    tensors = {name: draws.standard_normal(shape, np.float32) / 20 for name, shape in shapes.items()}
    tensors |= {f"{name}.weight": np.ones(WIDTH, np.float32) for name in norms}
    vocabulary = {word: number for number, word in enumerate(WORDS)}
    return {
        "config.json": json.dumps({"num_attention_heads": 2, "layer_norm_eps": 1e-12}).encode(),
        "tokenizer.json": Tokenizer(WordLevel(vocabulary, "[UNK]")).to_str().encode(),
        WEIGHTS: save(tensors),
    }


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    """Where the installer's LaBSE would be."""
    monkeypatch.setattr(EncoderInfo, "bundled", property(lambda info: tmp_path / "installed" / info.name))
    return ENCODERS["labse"].bundled


@pytest.fixture
def hub(hub_at):
    with Hub(tiny_files()) as server:
        hub_at(server.server_port)
        yield server


@pytest.fixture
def tiny(hub, bundled, write, tmp_path, monkeypatch):
    """An encoder in LaBSE's place, with copies in the folders `full` and `compact`, and a download."""
    for name, content in hub.files.items():
        write(f"full/{name}", content)
    info = replace(
        ENCODERS["labse"],
        revision=Hub.COMMIT,
        files=tuple(
            PinnedFile(name, len(data), sha256(data).hexdigest()) for name, data in hub.files.items()
        ),
        fingerprint=fingerprint(tmp_path / "full"),
    )
    info = replace(info, compact=compact_encoder.build(info, tmp_path / "compact"))
    monkeypatch.setitem(ENCODERS, "labse", info)
    monkeypatch.setattr(frozen, "ENCODER_WIDTH", WIDTH)
    hub.tokens.clear()
    return info


@pytest.fixture
def installed(tiny, bundled, tmp_path):
    """The installer's copy, on a computer that has downloaded nothing."""
    shutil.rmtree(hub_folder(tiny.repository))
    return shutil.copytree(tmp_path / "compact", bundled)


def flip_last_byte(path):
    data = path.read_bytes()
    later = path.stat().st_mtime + 60
    path.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    os.utime(path, (later, later))


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-1])


def save_anew(path):
    save_file(load_file(path), path, {"saved": "anew"})


def vectors(info):
    return frozen.Encoder(info, Precision.PLAIN).vectors([SENTENCE])[0].float()


def test_packed_rows_come_back_closer_than_by_plain_rounding():
    rows = np.random.default_rng(0).standard_normal((200, WIDTH), np.float32)
    rows[0] = 0
    rows[1, :32] *= 1000
    codes, scales = compact_encoder.pack(rows)
    table = PackedWords(
        codes=torch.tensor(codes), scales=torch.tensor(scales), levels=torch.tensor(compact_encoder.LEVELS)
    )
    ids = [*range(199, -1, -1), 5]
    wanted = rows[ids].reshape(-1, 32)
    found = table[torch.tensor(ids)].numpy().reshape(-1, 32)
    sizes = np.linalg.norm(wanted, axis=1).clip(1e-9)
    errors = np.linalg.norm(found - wanted, axis=1) / sizes
    # Rounding to 15 even steps leaves 0.097.
    assert errors.mean() < 0.08
    assert errors.max() < 0.15


def test_packing_gives_the_same_bytes_on_every_computer():
    """If this changes on purpose, so does the compact copy's checksum in the catalog."""
    numbers = np.arange(64 * 768, dtype=np.int64) ** 2 % 10_007 - 5003
    codes, scales = compact_encoder.pack((numbers**3 / 1e11).astype(np.float32).reshape(64, -1))
    assert sha256(codes.tobytes() + scales.tobytes()).hexdigest()[:16] == "d1737a019657a7d4"


def test_a_build_has_the_used_weights_and_the_notices_and_can_be_repeated(tiny, hub, tmp_path):
    folder = tmp_path / "compact"
    names = " ".join(load_file(folder / WEIGHTS))
    assert "layer.7." in names
    assert not any(unused in names for unused in ("layer.8.", "pooler", "word_embeddings"))
    assert "Apache License" in (folder / "LICENSE.txt").read_text(encoding="utf-8")
    assert "changed copy of LaBSE" in (folder / "NOTICE.txt").read_text(encoding="utf-8")
    before = tree(folder)
    prepare_encoder(None, str(folder))
    assert compact_encoder.build(tiny, folder) == tiny.compact
    assert (tree(folder), hub.tokens) == (before, set())


def test_a_build_neither_starts_from_a_damaged_copy_nor_replaces_the_full_one(tiny, tmp_path):
    flip_last_byte(locate(tiny) / WEIGHTS)
    assert compact_encoder.build(tiny, tmp_path / "again") == tiny.compact
    with pytest.raises(DiscotoolError, match="holds the full LaBSE"):
        compact_encoder.build(tiny, locate(tiny))


def test_the_two_copies_give_close_vectors_and_never_each_others(tiny, tmp_path):
    full = vectors(tiny)
    assert prepare_encoder(None, str(tmp_path / "compact")) is tiny
    assert 0 < (vectors(tiny) - full).norm() / full.norm() < 0.1
    prepare_encoder(None, str(tmp_path / "full"))
    assert vectors(tiny).equal(full)


def test_running_models_turn_to_a_copy_that_is_picked(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "best_precision", lambda *_, exact: Precision.PLAIN)
    job = jobs.Read(encoder="labse", to_tag=[], to_align=[(SENTENCE, ("w7", "w1", "w2", "w0"))])
    scores = []
    for copy in ("full", "compact", "full"):
        prepare_encoder(None, str(tmp_path / copy))
        scores.append(InProcess().run(job, Priority.BACKLOG).alignments[0].score)
    assert scores[0] == scores[2] != scores[1]


def test_the_installers_copy_needs_no_hub_and_is_not_written_to(tiny, hub, installed):
    before = tree(installed)
    assert locate(prepare_encoder(None)) == installed
    assert vectors(tiny).shape == (len(SENTENCE), 3 * WIDTH)
    assert (tree(installed), hub.tokens) == (before, set())


def test_a_picked_folder_comes_before_the_installers_copy_and_that_before_a_download(tiny, bundled, tmp_path):
    assert not runs_compact(tiny)
    shutil.copytree(tmp_path / "compact", bundled)
    assert (locate(tiny), runs_compact(tiny)) == (bundled, True)
    assert locate(prepare_encoder(None, str(tmp_path / "full"))) == tmp_path / "full"
    assert locate(prepare_encoder(None, str(bundled))) == bundled
    prepare_encoder(None, str(tmp_path / "full"))
    shutil.rmtree(tmp_path / "full")
    assert locate(tiny) == bundled


@pytest.mark.parametrize("harm", [flip_last_byte, cut_short, Path.unlink])
def test_damage_to_the_installers_copy_is_reported_and_left_alone(tiny, hub, installed, tmp_path, harm):
    for name in FILES:
        prepare_encoder(None)
        harm(installed / name)
        before = tree(installed)
        for choice in (None, str(installed)):
            with pytest.raises(DiscotoolError, match=f"damaged .*{name}.* Install discotool again"):
                prepare_encoder(None, choice)
        with pytest.raises(DiscotoolError, match="Install discotool again"):
            vectors(tiny)
        assert (tree(installed), hub.tokens) == (before, set())
        shutil.copy(tmp_path / "compact" / name, installed)


@pytest.mark.parametrize("harm", [flip_last_byte, cut_short, save_anew])
def test_a_damaged_compact_folder_is_refused(tiny, tmp_path, harm):
    harm(tmp_path / "compact" / WEIGHTS)
    with pytest.raises(DiscotoolError, match=r"model\.safetensors (is damaged|cannot be read)"):
        prepare_encoder(None, str(tmp_path / "compact"))
    assert not runs_compact(tiny)


def test_thorough_training_never_starts_from_the_compact_copy(tiny, hub, installed):
    with pytest.raises(DiscotoolError, match="sentence-transformers/LaBSE instead, which is a download"):
        fetch_base(str(installed), silent)
    hub.files["tokenizer_config.json"] = b"{}"
    assert (fetch_base(tiny.repository, silent) / WEIGHTS).read_bytes() == hub.files[WEIGHTS]
    assert locate(tiny) == installed


@pytest.mark.parametrize("copy", ["full", "compact"])
def test_a_build_says_whether_the_compact_copy_read_the_text_wherever_it_is_exported(
    tiny, ask, tmp_path, copy
):
    prepare_encoder(None, str(tmp_path / copy))
    script = Script({"so": RESULT, "yani": RESULT}, {"so": "yani"})
    with parallel_project(tmp_path, "a so b", "a yani b", script):
        pass
    prepare_encoder(None, str(tmp_path / ("full" if copy == "compact" else "compact")))
    ask("export", "p.discotool", "out", "--lang", "tr", "--subset", "ag", "--format", "release")
    recipe = json.loads(next((tmp_path / "out").rglob("*recipe.json")).read_bytes())
    card = (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert recipe["models"]["compact_encoder"] == ("compact copy" in card) == (copy == "compact")


def test_a_project_and_its_retrained_model_move_between_the_two_copies(
    encoder, ask, write, tagged, request, tmp_path, monkeypatch
):
    full = compact_encoder.full_copy(encoder)
    # A single try packs a little worse, and three times as fast.
    monkeypatch.setattr(compact_encoder, "_TRIES", (-127,))
    built = compact_encoder.build(encoder, tmp_path / "compact")
    assert built.size == encoder.compact.size
    monkeypatch.setitem(ENCODERS, "labse", replace(encoder, compact=built))
    request.getfixturevalue("no_network")

    ask("import", "p.discotool", write("a_train.conllu", lesson(size=30)), "--lang", "en")
    assert ask("train", "p.discotool", "--lang", "en", "--encoder", tmp_path / "compact")["promoted"]
    ask("import", "p.discotool", write("b.txt", "Karl waited blick the others stayed."), "--lang", "en")
    assert ask("suggest", "p.discotool")["read"] > 0
    ask("model", "p.discotool", "--export", "m.zip")
    ask("handout", "p.discotool", "ada.discotool", "--annotator", "Ada", "--documents", "b")
    assert (runs_compact(encoder), tagged()) == (True, ["blick"])

    assert ask("suggest", "p.discotool", "--encoder", full)["read"] == 0
    assert (runs_compact(encoder), tagged()) == (False, ["blick"])
    assert ask("suggest", "ada.discotool")["read"] == 0
    assert ask("model", "p.discotool", "--import", "m.zip")["version"] == 2
    # pytest keeps the folders of its last runs.
    shutil.rmtree(tmp_path / "compact", ignore_errors=True)
