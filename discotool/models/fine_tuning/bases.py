"""The pretrained models that a thorough training starts from: any name on the hub, or a folder."""

import re
from pathlib import Path

from discotool.corpus.errors import BaseMissing, DiscotoolError
from discotool.corpus.progress import Progress
from discotool.models.encoder.catalog import ENCODERS, snapshots
from discotool.models.encoder.download import NotFetched, fetch

MULTILINGUAL = ENCODERS["mbert"].repository

# The weights come last, so that a folder that has them is whole. Pickled weights are never read.
_NEEDED = ("config.json", "model.safetensors")
_TOKENIZER = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json"),
    *("vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model", "spm.model"),
)


def fetch_base(name: str, progress: Progress) -> Path:
    if Path(name).is_dir():
        if missing := [file for file in _NEEDED if not (Path(name) / file).is_file()]:
            raise DiscotoolError(f"{name} is not a model's folder: it lacks {' and '.join(missing)}.")
        return Path(name).resolve()
    if not re.fullmatch(r"[\w.-]+(/[\w.-]+)?", name):
        raise DiscotoolError(f"“{name}” is neither a folder nor a name on huggingface.co.")
    # As an encoder it came without this file, and transformers would then put its text in lower case.
    whole = (
        *_NEEDED,
        *["tokenizer_config.json"] * any(name == info.repository for info in ENCODERS.values()),
    )
    for folder in snapshots(name):
        if all((folder / file).is_file() for file in whole):
            return folder
    try:
        return fetch(name, name, (_NEEDED[0], *_TOKENIZER, _NEEDED[1]), progress, optional=_TOKENIZER)
    except NotFetched as error:
        advice = f"Multilingual BERT serves for any language: --base {MULTILINGUAL}. " * (
            name != MULTILINGUAL
        )
        raise BaseMissing(
            f"{name} could not be downloaded from huggingface.co: {error}.",
            f"{advice}A folder with a copy will do too: --base FOLDER.",
        ) from error
