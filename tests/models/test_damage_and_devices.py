import sqlite3
from contextlib import closing

import pytest
import torch

from discotool.corpus.errors import DiscotoolError
from discotool.models import device, engine, jobs
from discotool.models.encoder import frozen
from discotool.models.encoder.cache import VectorCache
from discotool.models.encoder.catalog import ENCODERS, user_folder
from discotool.models.heads.bundle import Heads
from discotool.project.runners import InProcess, Priority


def test_a_damaged_vector_is_forgotten_and_stored_anew():
    cache = VectorCache("damaged")
    cache.put({("a",): b"first", ("b",): b"second"})
    with closing(sqlite3.connect(user_folder("cache") / "vectors-damaged.sqlite")) as raw, raw:
        (data,) = raw.execute("SELECT data FROM vectors WHERE id = 1").fetchone()
        raw.execute("UPDATE vectors SET data = ? WHERE id = 1", [b"F" + data[1:]])
    assert cache.get([("a",), ("b",)]) == {("b",): b"second"}
    cache.put({("a",): b"first"})
    assert cache.get([("a",)]) == {("a",): b"first"}


def test_heads_with_one_changed_weight_are_refused():
    data = bytearray(Heads.from_bytes(ENCODERS["labse"].starter.read_bytes()).to_bytes())
    assert Heads.from_bytes(bytes(data)).encoder == "labse"
    data[len(data) // 2] ^= 1
    with pytest.raises(DiscotoolError, match="damaged"):
        Heads.from_bytes(bytes(data))


def test_a_job_goes_on_with_the_cpu_when_the_gpu_fails(encoder, monkeypatch, caplog):
    def bert(*arguments):
        if device.best_device().type == "cuda":
            raise RuntimeError("CUDA error: no kernel image is available for execution on the device")
        return real(*arguments)

    real = frozen.Bert
    monkeypatch.setattr(frozen, "Bert", bert)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(device, "_given_up", False)
    engine._encoder_at.cache_clear()
    read = InProcess().run(
        jobs.Read(encoder="labse", to_tag=[], to_align=[(("but",), ("ama",))]), Priority.BACKLOG
    )
    assert (read.alignments[0].links, "go on with the CPU" in caplog.text) == (((0, 0),), True)


def test_the_switch_keeps_the_models_off_the_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setenv("DISCOTOOL_CPU", "1")
    assert device.best_device().type == "cpu"
