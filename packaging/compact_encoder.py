"""Makes the compact copy of LaBSE that the installers hold. It downloads the full one if need be.

The result has the same bytes on every computer, and is checked against the checksum in the catalog.
"""

import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from hashlib import file_digest
from importlib.metadata import files
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import save
from tqdm import tqdm

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.models.encoder.catalog import (
    DEPTH,
    ENCODERS,
    FILES,
    PACKED_WORDS,
    WEIGHTS,
    EncoderInfo,
    PinnedFile,
    places,
)
from discotool.models.encoder.checksums import still_matches
from discotool.models.encoder.download import download

# So many numbers of the word table share a scale.
BLOCK = 32
# What the 16 codes stand for. Lloyd's algorithm fitted them to a sample of LaBSE's table.
LEVELS = np.array([-127, -104, -81, -63, -49, -36, -24, -12, 0, 11, 23, 36, 49, 64, 82, 105], np.float32)
# A block's largest number is tried at each of these places among the levels.
_TRIES = (-112, -119, -127, -135, -142)
_ROWS_AT_ONCE = 256
_WORDS = "embeddings.word_embeddings.weight"
_EMBEDDINGS = ("embeddings.LayerNorm.", "embeddings.position_embeddings.", "embeddings.token_type_")

_NOTICE = """\
This folder holds a changed copy of LaBSE, a model by Google (Fangxiaoyu Feng, Yinfei Yang, Daniel Cer,
Naveen Arivazhagan and Wei Wang: Language-agnostic BERT Sentence Embedding, 2022). LaBSE is under the
Apache License 2.0, whose text is in LICENSE.txt.

It was made from https://huggingface.co/{repository}, revision {revision}.

model.safetensors was changed for discotool, to make it smaller:
- The word table is rounded to 4 bits, with a 16-bit scale for every {block} numbers.
- Only the first {depth} layers are kept, without the pooler, and their matrices are rounded to 16 bits.

config.json and tokenizer.json are unchanged. Other programs cannot load this copy.
"""


def build(info: EncoderInfo, folder: Path, progress: Progress = silent) -> PinnedFile:
    """Writes the compact copy into the folder, and returns the size and checksum of its weights."""
    licence = _apache_licence()
    source = full_copy(info, progress)
    if folder.resolve() == source.resolve():
        raise DiscotoolError(f"{folder} holds the full {info.title}. Choose another folder.")
    weights = save(dict(_compact_tensors(source / WEIGHTS, progress)))
    folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        # A link would be written through.
        (folder / name).unlink(missing_ok=True)
        if name != WEIGHTS:
            shutil.copyfile(source / name, folder / name)
    (folder / WEIGHTS).write_bytes(weights)
    notice = _NOTICE.format(repository=info.repository, revision=info.revision, block=BLOCK, depth=DEPTH)
    (folder / "NOTICE.txt").write_bytes(notice.encode())
    (folder / "LICENSE.txt").write_bytes(licence)
    with (folder / WEIGHTS).open("rb") as file:
        return PinnedFile(WEIGHTS, len(weights), file_digest(file, "sha256").hexdigest())


def full_copy(info: EncoderInfo, progress: Progress = silent) -> Path:
    """Returns a folder whose files have the pinned checksums, after downloading them if there is none."""

    def is_pinned(folder: Path, file: PinnedFile) -> bool:
        path = folder / file.name
        return (
            path.is_file() and path.stat().st_size == file.size and still_matches(path, file.sha256, progress)
        )

    def pinned_copies() -> Iterator[Path]:
        return (folder for folder in places(info) if all(is_pinned(folder, file) for file in info.files))

    if not any(pinned_copies()):
        download(info, progress)
    return next(pinned_copies())


def _compact_tensors(path: Path, progress: Progress) -> Iterator[tuple[str, NDArray[np.generic]]]:
    used = (*_EMBEDDINGS, *(f"encoder.layer.{number}." for number in range(DEPTH)))
    with safe_open(path, framework="numpy") as full:
        for name in full.keys():  # noqa: SIM118
            if name.startswith(used):
                tensor = full.get_tensor(name)
                # The vectors are small. They stay exact, so that both copies have one fingerprint.
                yield name, tensor if tensor.ndim == 1 else tensor.astype(np.float16)
        table = full.get_slice(_WORDS)
        count, width = table.get_shape()
        codes = np.empty((count, width // 2), np.uint8)
        scales = np.empty((count, width // BLOCK), np.float16)
        for start in range(0, count, _ROWS_AT_ONCE):
            progress("Packing the word table", start, count)
            rows = slice(start, min(start + _ROWS_AT_ONCE, count))
            codes[rows], scales[rows] = pack(table[rows])
    yield f"{PACKED_WORDS}.codes", codes
    yield f"{PACKED_WORDS}.scales", scales
    yield f"{PACKED_WORDS}.levels", LEVELS / 128


def pack(rows: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.float16]]:
    """Returns two codes to a byte, the first in the low bits, and the scale of each block.

    Each block keeps the try with the least squared error. A block is a column here, and `sum` adds its
    numbers in their order, since numpy's own sums may round differently on another processor.
    """
    blocks = np.ascontiguousarray(rows.reshape(-1, BLOCK).T)
    highest = blocks.max(0)
    lowest = blocks.min(0)
    largest = np.where(highest > -lowest, highest, lowest)
    shares = blocks / np.where(largest == 0, 1, largest)
    # By a whole number from -255 to 255, the nearest level's code. Negative numbers index from the end.
    nearest = np.abs(np.r_[0:256, -256:0][:, None] - LEVELS).argmin(1).astype(np.uint8)
    nearest_level = LEVELS[nearest]
    best_fit = np.full_like(largest, -1)
    best_try = np.zeros_like(largest)
    scales = np.zeros_like(largest)
    for place in _TRIES:
        levels = nearest_level[np.rint(shares * place).astype(np.intp)]
        overlap = sum(levels * blocks)
        scale = overlap / np.maximum(sum(levels * levels), 1)
        # The squared error is the block's sum of squares less this.
        fit = scale * overlap
        is_better = fit > best_fit
        best_fit = np.where(is_better, fit, best_fit)
        best_try = np.where(is_better, place, best_try)
        scales = np.where(is_better, scale, scales)
    codes = nearest[np.rint(shares * best_try).astype(np.intp)].T.reshape(len(rows), -1)
    # The stored levels are 128 times smaller, which keeps the scales in the exact range of 16 bits.
    return codes[:, ::2] | codes[:, 1::2] << 4, (scales * 128).astype(np.float16).reshape(len(rows), -1)


def _apache_licence() -> bytes:
    """Returns the licence's text from the system, or else from safetensors, which is under it too."""
    system = Path("/usr/share/common-licenses/Apache-2.0")
    if system.is_file():
        return system.read_bytes()
    for file in files("safetensors") or ():
        if file.name == "LICENSE":
            return file.read_binary()
    raise DiscotoolError(f"The text of the Apache License was not found. Put it at {system}.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    info = ENCODERS["labse"]
    try:
        with tqdm(disable=None, leave=False) as bar:

            def show(stage: str, done: int, total: int) -> None:
                bar.set_description_str(stage, refresh=False)
                bar.total = total
                bar.update(done - bar.n)

            built = build(info, folder, show)
    except (DiscotoolError, OSError) as error:
        sys.exit(str(error))
    if built != info.compact:
        sys.exit(f"discotool would refuse this copy, since its catalog does not have {built}.")
    print(f"{folder} holds the compact {info.title}: {built.size / 1e6:.0f} MB of weights.")


if __name__ == "__main__":
    main()
