"""The encoders that starter heads exist for, and where they lie on this computer."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.errors import DiscotoolError

WEIGHTS = "model.safetensors"
FILES = ("config.json", "tokenizer.json", WEIGHTS)
# The layers that are used.
DEPTH = 8
# In a compact copy, the names of the tensors that take the word table's place begin with this.
PACKED_WORDS = "embeddings.packed_words"


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True, kw_only=True)
class EncoderInfo:
    name: str
    title: str
    repository: str
    # The commit whose weights the starter heads were fitted to.
    revision: str
    files: tuple[PinnedFile, ...]
    # The weights of the copy that packaging/compact_encoder.py makes. Its other files are the same.
    compact: PinnedFile | None = None
    # See `fingerprint`.
    fingerprint: str
    # A pair that scores under this is weak. From benchmarks/links.py.
    weak_below: float

    @property
    def checksums(self) -> dict[str, str]:
        return {file.name: file.sha256 for file in self.files}

    @property
    def size_text(self) -> str:
        return f"{sum(file.size for file in self.files) / 1e9:.1f} GB"

    @property
    def bundled(self) -> Path:
        """Where an installer puts its copy."""
        return RESOURCES / "encoders" / self.name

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
            name="labse",
            title="LaBSE",
            repository="sentence-transformers/LaBSE",
            revision="836121a0533e5664b21c7aacc5d22951f2b8b25b",
            files=(
                PinnedFile(
                    WEIGHTS,
                    1_883_734_344,
                    "77d8e1f2dbab6eb5d3c261ce9d3dbf1e3c69e02938c95f934f94f42c22dfa31f",
                ),
                PinnedFile(
                    "tokenizer.json",
                    9_621_556,
                    "d09046654dc5151fc313613f16768b6ecc1e5e3bddbc9c8aca209a5f23fe3cd3",
                ),
                PinnedFile(
                    "config.json", 804, "b6bd83d561db8d2ccb7f44dafcd945e39bea16dc2819072ffb10adb45608b029"
                ),
            ),
            compact=PinnedFile(
                WEIGHTS, 330_874_024, "b3440d982a3e699ad7d6457d28d69769cb15ae831ceaca3be80bda117746c971"
            ),
            fingerprint="0611d215c8a0d7e4",
            weak_below=0.85,
        ),
        EncoderInfo(
            name="mbert",
            title="multilingual BERT",
            repository="google-bert/bert-base-multilingual-cased",
            revision="3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
            files=(
                PinnedFile(
                    WEIGHTS,
                    714_290_682,
                    "876f584f15ebf14887dec17539c114bb99a032e96b9e72507a51c41e205337fc",
                ),
                PinnedFile(
                    "tokenizer.json",
                    1_961_828,
                    "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386",
                ),
                PinnedFile(
                    "config.json", 625, "4d10c2021c6b5fbe8b70698abc6ccc6691dc28d1bae9732f7fa1087782feba7e"
                ),
            ),
            fingerprint="72c4d1adac9b2d2f",
            weak_below=0.83,
        ),
    )
}


def encoder_info(name: str) -> EncoderInfo:
    """Returns the encoder with that short name or that name on the hub."""
    for info in ENCODERS.values():
        if name.lower() in (info.name, info.repository.lower(), info.repository.lower().split("/")[1]):
            return info
    raise DiscotoolError(f"“{name}” is not an encoder. Choose {' or '.join(ENCODERS)}, or name a folder.")


def other_encoder(info: EncoderInfo) -> EncoderInfo:
    return next(other for other in ENCODERS.values() if other is not info)


def user_folder(kind: str) -> Path:
    """Returns the user's "cache" or "data" folder. DISCOTOOL_HOME moves both."""
    if home := os.environ.get("DISCOTOOL_HOME"):
        return Path(home) / kind
    return {"cache": platformdirs.user_cache_path, "data": platformdirs.user_data_path}[kind]("discotool")


def locate(info: EncoderInfo) -> Path | None:
    """Returns the first of the encoder's `places` that holds it.

    It is quick, since it neither asks the hub nor looks for damage. `copies.checked_folder` does the latter.
    """
    return next((folder for folder in places(info) if _holds(info, folder)), None)


def places(info: EncoderInfo) -> Iterator[Path]:
    """Yields the folder that the user picked, the installer's, and then the downloads.

    So a download for some other purpose does not change the suggestions of an installed discotool.
    """
    if (note := _folder_note(info)).is_file():
        yield Path(json.loads(note.read_bytes()))
    yield info.bundled
    yield from snapshots(info.repository)


def is_compact(folder: Path) -> bool:
    """Returns whether the folder holds a compact copy. One whose weights cannot be opened does not."""
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(folder / WEIGHTS, framework="numpy") as weights:
            return f"{PACKED_WORDS}.codes" in weights.keys()  # noqa: SIM118
    except (SafetensorError, OSError):
        return False


def _holds(info: EncoderInfo, folder: Path) -> bool:
    if folder == info.bundled:
        # Whatever state it is in, so that damage is reported and does not start a download.
        return folder.is_dir()
    if not all((folder / name).is_file() for name in FILES):
        return False
    about = (folder / WEIGHTS).stat()
    return _known_fingerprint(folder, about.st_size, about.st_mtime_ns) == info.fingerprint


@cache
def _known_fingerprint(folder: Path, *_stamp: int) -> str | None:
    try:
        return fingerprint(folder)
    except DiscotoolError:
        return None


def hub_folder(repository: str) -> Path:
    """Returns where the hub's cache keeps the repository."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE) / f"models--{repository.replace('/', '--')}"


def snapshots(repository: str) -> list[Path]:
    """Returns the folder of each revision in the hub's cache, whole or not."""
    return sorted(hub_folder(repository).glob("snapshots/*"))


def set_picked_folder(info: EncoderInfo, folder: Path | None) -> None:
    if folder is None:
        _folder_note(info).unlink(missing_ok=True)
        return
    _folder_note(info).parent.mkdir(parents=True, exist_ok=True)
    _folder_note(info).write_bytes(json.dumps(str(folder.resolve())).encode())


def encoder_in(folder: Path) -> EncoderInfo:
    """Returns the encoder that the folder holds."""
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise DiscotoolError(f"{folder} is not an encoder's folder: it lacks {', '.join(missing)}.")
    found = fingerprint(folder)
    for info in ENCODERS.values():
        if info.fingerprint == found:
            return info
    known = " or ".join(info.repository for info in ENCODERS.values())
    raise DiscotoolError(f"{folder} holds a model that no starter heads fit. Pick a copy of {known}.")


def fingerprint(folder: Path) -> str:
    """Returns a hash of two small tensors, since a hub revision does not identify the weights.

    A compact copy has the fingerprint of the full one, and so takes the same heads.
    """
    from safetensors import SafetensorError, safe_open

    telling = ("embeddings.LayerNorm.", "encoder.layer.7.output.dense.bias")
    digest = sha256()
    try:
        with safe_open(folder / WEIGHTS, framework="numpy") as weights:
            names = [name for name in weights.keys() if name.removeprefix("bert.").startswith(telling)]  # noqa: SIM118
            for data in sorted(weights.get_tensor(name).tobytes() for name in names):
                digest.update(data)
    except (SafetensorError, TypeError) as error:
        raise DiscotoolError(f"{folder / WEIGHTS} cannot be read. Fetch it again.") from error
    return digest.hexdigest()[:16]


def _folder_note(info: EncoderInfo) -> Path:
    return user_folder("data") / f"{info.name}-folder.json"


VIEWS, ENCODER_WIDTH = 3, 768
