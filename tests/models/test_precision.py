"""The encoder's fast products, against plain torch."""

import os
import subprocess
import sys
import unicodedata

import pytest
import torch
from helpers import sample

from discotool.corpus.text.segmentation import cut_words
from discotool.models.encoder import linear
from discotool.models.encoder.frozen import Encoder
from discotool.models.encoder.linear import Precision

needs_int8 = pytest.mark.skipif(
    not (linear._has_onednn() and linear.largest_weight()), reason="no 8-bit products here"
)


def sentences():
    lines = [
        (line, tag) for tag in ("en", "tr", "zh") for line in sample(tag).read_text("utf-8").splitlines()[:6]
    ]
    return [tuple(line[a:b] for a, b in cut_words(line, (0, len(line)), tag)) for line, tag in lines]


@needs_int8
def test_fast_precisions_give_the_vectors_of_plain_torch(encoder):
    own = sentences()
    plain = Encoder(encoder, Precision.PLAIN).read(own)
    for precision, least in ((Precision.FLOAT32, 0.9999), (Precision.INT8, 0.98)):
        fast = Encoder(encoder, precision).read(own)
        likeness = [torch.cosine_similarity(fast[one].words.float(), plain[one].words.float()) for one in own]
        assert torch.cat(likeness).min() > least


@pytest.mark.slow
@needs_int8
def test_a_processor_with_avx2_alone_does_not_overflow():
    script = """
import torch
from discotool.models.encoder.linear import Int8Linear
weight, rows = torch.ones(64, 768), torch.ones(64, 768)
found = Int8Linear(weight.clone(), torch.zeros(64), torch.stack([torch.zeros(768), torch.ones(768)]))(rows)
assert (found - 768).abs().max() < 8, found
"""
    subprocess.run(
        [sys.executable, "-c", script], check=True, env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    )


def test_without_the_private_operators_the_plain_products_are_used(monkeypatch):
    monkeypatch.delattr(torch.cpu, "_is_avx2_supported")
    monkeypatch.setattr(linear, "_has_onednn", linear._has_onednn.__wrapped__)
    assert linear.best_precision(torch.device("cpu"), exact=False) == Precision.PLAIN


def test_decomposed_letters_are_read_like_composed_ones(encoder):
    words = ("Çünkü", "yağmur", "yağıyordu")
    decomposed = tuple(unicodedata.normalize("NFD", word) for word in words)
    read = Encoder(encoder, Precision.PLAIN).read([words, decomposed])
    assert torch.allclose(read[words].words, read[decomposed].words, atol=0.01)
