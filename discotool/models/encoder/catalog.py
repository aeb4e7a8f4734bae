"""The encoders that starter heads exist for, and where they lie on this computer."""

import json
import os
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import DiscotoolError

FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class EncoderInfo:
    name: str
    title: str
    repository: str
    # The commit whose weights the starter heads were fitted to.
    revision: str
    size: int
    # See `fingerprint`.
    fingerprint: str
    # A pair that scores under this is weak. From benchmarks/links.py.
    weak_below: float

    @property
    def size_text(self) -> str:
        return f"{self.size / 1e9:.1f} GB"

    @property
    def starter(self) -> Path:
        return RESOURCES / "starters" / f"{self.name}.safetensors"

    @property
    def ranges(self) -> Path:
        """How large its activations get, for computing in 8 bits."""
        return RESOURCES / "starters" / f"{self.name}-ranges.safetensors"


ENCODERS = {
    info.name: info
    for info in (
        EncoderInfo(
            "labse",
            "LaBSE",
            "sentence-transformers/LaBSE",
            "836121a0533e5664b21c7aacc5d22951f2b8b25b",
            1_893_356_704,
            "0611d215c8a0d7e4",
            0.85,
        ),
        EncoderInfo(
            "mbert",
            "multilingual BERT",
            "google-bert/bert-base-multilingual-cased",
            "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
            716_253_135,
            "72c4d1adac9b2d2f",
            0.83,
        ),
    )
}


def encoder_info(name: str) -> EncoderInfo:
    """By short name or by hub name."""
    for info in ENCODERS.values():
        if name.lower() in (info.name, info.repository.lower(), info.repository.lower().split("/")[1]):
            return info
    raise DiscotoolError(f"“{name}” is not an encoder. Choose {' or '.join(ENCODERS)}, or name a folder.")


def other_encoder(info: EncoderInfo) -> EncoderInfo:
    return next(other for other in ENCODERS.values() if other is not info)


def user_folder(kind: str) -> Path:
    """The user's "cache" or "data" folder. DISCOTOOL_HOME moves both."""
    if home := os.environ.get("DISCOTOOL_HOME"):
        return Path(home) / kind
    return {"cache": platformdirs.user_cache_path, "data": platformdirs.user_data_path}[kind]("discotool")


def locate(info: EncoderInfo) -> Path | None:
    """The folder that the user picked, else a download, with the right weights. Never asks the hub."""
    picked = [Path(json.loads(note.read_bytes()))] if (note := _folder_note(info)).is_file() else []
    whole = (f for f in (*picked, *snapshots(info.repository)) if all((f / name).is_file() for name in FILES))
    return next((folder for folder in whole if _holds(info, folder)), None)


def _holds(info: EncoderInfo, folder: Path) -> bool:
    about = (folder / "model.safetensors").stat()
    return _known_fingerprint(folder, about.st_size, about.st_mtime_ns) == info.fingerprint


@cache
def _known_fingerprint(folder: Path, *_stamp: int) -> str | None:
    try:
        return fingerprint(folder)
    except DiscotoolError:
        return None


def hub_folder(repository: str) -> Path:
    """Where the hub's cache keeps it."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE) / f"models--{repository.replace('/', '--')}"


def snapshots(repository: str) -> list[Path]:
    """Its folders in the hub's cache, whole or not."""
    return sorted(hub_folder(repository).glob("snapshots/*"))


def adopt_folder(folder: Path) -> EncoderInfo:
    """Remembers `folder` as the place of the encoder that it holds."""
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise DiscotoolError(f"{folder} is not an encoder's folder: it lacks {', '.join(missing)}.")
    found = fingerprint(folder)
    for info in ENCODERS.values():
        if info.fingerprint == found:
            _folder_note(info).parent.mkdir(parents=True, exist_ok=True)
            _folder_note(info).write_bytes(json.dumps(str(folder.resolve())).encode())
            return info
    known = " or ".join(info.repository for info in ENCODERS.values())
    raise DiscotoolError(f"{folder} holds a model that no starter heads fit. Pick a copy of {known}.")


def fingerprint(folder: Path) -> str:
    """A hash of two small tensors, since a hub revision does not identify the weights."""
    from safetensors import SafetensorError, safe_open

    telling = ("embeddings.LayerNorm.", "encoder.layer.7.output.dense.bias")
    digest = sha256()
    try:
        with safe_open(folder / "model.safetensors", framework="numpy") as weights:
            names = [name for name in weights.keys() if name.removeprefix("bert.").startswith(telling)]  # noqa: SIM118
            for data in sorted(weights.get_tensor(name).tobytes() for name in names):
                digest.update(data)
    except (SafetensorError, TypeError) as error:
        raise DiscotoolError(f"{folder / 'model.safetensors'} cannot be read. Fetch it again.") from error
    return digest.hexdigest()[:16]


def _folder_note(info: EncoderInfo) -> Path:
    return user_folder("data") / f"{info.name}-folder.json"


VIEWS, ENCODER_WIDTH = 3, 768
