"""The pretrained models that a thorough training starts from: any name on the hub, or a folder."""

import re
from pathlib import Path

from discotool.corpus.errors import BaseMissing, DiscotoolError, Remedy
from discotool.corpus.progress import Progress
from discotool.models.encoder.catalog import ENCODERS, is_compact, snapshots
from discotool.models.encoder.copies import discard_damaged
from discotool.models.encoder.download import fetch
from discotool.models.encoder.hub import NotFetched
from discotool.models.encoder.mirror import source

MULTILINGUAL = ENCODERS["mbert"].repository

# The weights are downloaded last, so a folder that has them is complete. Pickled weights are never read.
_NEEDED = ("config.json", "model.safetensors")
_SETTINGS = "tokenizer_config.json"
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "sentencepiece.bpe.model", "spm.model")
_TOKENIZER = (*_VOCABULARIES, _SETTINGS, "special_tokens_map.json", "merges.txt")


def fetch_base(name: str, progress: Progress) -> Path:
    if Path(name).is_dir():
        if missing := [file for file in _NEEDED if not (Path(name) / file).is_file()]:
            raise DiscotoolError(f"{name} is not a model's folder: it lacks {' and '.join(missing)}.")
        if is_compact(Path(name)):
            full = ENCODERS["labse"]
            raise DiscotoolError(
                f"{name} holds the compact copy of {full.title}, which cannot be fine-tuned. Start from "
                f"{full.repository} instead, which is a download of {full.size_text}."
            )
        if part := _missing_tokenizer(Path(name)):
            raise DiscotoolError(
                f"{name} lacks {part}, so the model would misread the text. Copy the missing file into that "
                "folder."
            )
        return Path(name).resolve()
    if not re.fullmatch(r"[\w.-]+(/[\w.-]+)?", name):
        raise DiscotoolError(f"“{name}” is neither a folder nor a name on huggingface.co.")
    for folder in snapshots(name):
        # A model that was downloaded as an encoder lacks its tokenizer's settings.
        is_complete = all((folder / file).is_file() for file in _NEEDED) and not _missing_tokenizer(folder)
        if is_complete and not discard_damaged(name, folder, (*_NEEDED, *_TOKENIZER), progress):
            return folder
    try:
        folder = fetch(name, name, (_NEEDED[0], *_TOKENIZER, _NEEDED[1]), progress, optional=_TOKENIZER)
        if part := _missing_tokenizer(folder):
            raise NotFetched(f"it does not give {part}")
        return folder
    except NotFetched as error:
        remedies = [] if name == MULTILINGUAL else [Remedy.MULTILINGUAL_BASE]
        raise BaseMissing(
            f"{name} could not be downloaded from {source()}: {error}.",
            *remedies,
            Remedy.BASE_FOLDER,
            value=MULTILINGUAL,
        ) from error


def _missing_tokenizer(folder: Path) -> str:
    """Names the tokenizer file that the folder lacks, or returns "".

    Without the vocabulary, transformers reads everything as [UNK]. Without the settings, it lowers all text.
    """
    if not any((folder / file).is_file() for file in _VOCABULARIES):
        return "its tokenizer's words (tokenizer.json or vocab.txt)"
    has_its_own_case = any((folder / file).is_file() for file in _VOCABULARIES[2:])
    return "" if has_its_own_case or (folder / _SETTINGS).is_file() else _SETTINGS
