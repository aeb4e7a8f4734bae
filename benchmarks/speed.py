"""`suggest` on NTREX beside stock SimAlign, and beside the encoder alone, run in batches by transformers.

Each runs in a process of its own, start-up included, and `suggest` with an empty cache of vectors.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from common import discotool, parser

from discotool.corpus.text.segmentation import cut_words
from discotool.models.fine_tuning.bases import MULTILINGUAL, fetch_base
from discotool.project.models.encoders import ENCODERS, locate, prepare_encoder

# Stock SimAlign would take minutes for all of NTREX.
PAIRS = 600


def lines_of(corpora: Path, language: str) -> list[str]:
    return (corpora / f"ntrex/{language}.txt").read_text(encoding="utf-8").splitlines()[:PAIRS]


def sentences(corpora: Path, language: str) -> list[list[str]]:
    lines = lines_of(corpora, language)
    return [[line[a:b] for a, b in cut_words(line, (0, len(line)), language)] for line in lines]


def stock_links(corpora: Path, model: str) -> None:
    from simalign import SentenceAligner

    aligner = SentenceAligner(model, matching_methods="i")
    for source, target in zip(sentences(corpora, "en"), sentences(corpora, "tr"), strict=True):
        aligner.get_word_aligns(source, target)


def batched(corpora: Path, _: str) -> None:
    """The same eight layers of LaBSE by transformers, in batches of like length. Nothing else."""
    import torch
    from tokenizers import Tokenizer
    from transformers import AutoModel

    folder = locate(ENCODERS["labse"])
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    bert = AutoModel.from_pretrained(folder, num_hidden_layers=8).eval()
    everything = sentences(corpora, "en") + sentences(corpora, "tr")
    ids = sorted((tokenizer.encode(words, is_pretokenized=True).ids for words in everything), key=len)
    with torch.inference_mode():
        for start in range(0, len(ids), 32):
            batch = torch.nn.utils.rnn.pad_sequence(
                list(map(torch.tensor, ids[start : start + 32])), batch_first=True
            )
            bert(batch, attention_mask=batch != 0, output_hidden_states=True)


def main() -> None:
    arguments, stock = parser(__doc__), {"links": stock_links, "batched": batched}
    arguments.add_argument("--stock", choices=stock, help="only run this one, untimed")
    arguments.add_argument("--alone", action="store_true", help="only time suggest")
    options = arguments.parse_args()
    model = str(fetch_base(MULTILINGUAL, lambda *_: None))
    if options.stock:
        stock[options.stock](options.corpora, model)
        return
    prepare_encoder(None, "labse")
    size = len(sentences(options.corpora, "en"))

    def timed(title: str, *command: object, **settings: str) -> None:
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, *map(str, command)], check=True, capture_output=True, env=os.environ | settings
        )
        seconds = time.perf_counter() - start
        print(f"{title}: {seconds:.1f} s, {size / seconds:.1f} pairs a second", flush=True)

    for title, settings in (("suggest", {}), ("suggest in float32", {"DISCOTOOL_FLOAT32": "1"}))[
        : 2 - options.alone
    ]:
        with TemporaryDirectory() as home:
            project = Path(home, "p.discotool")
            texts = [Path(home, f"{language}.txt") for language in ("en", "tr")]
            for path in texts:
                path.write_text("\n".join(lines_of(options.corpora, path.stem)), encoding="utf-8")
            discotool("import", project, *texts, "--lang", "en,tr")
            timed(
                title,
                "-m",
                "discotool",
                "suggest",
                project,
                "--encoder",
                "labse",
                DISCOTOOL_HOME=home,
                **settings,
            )
    if options.alone:
        return
    for title, name in (("Batched transformers", "batched"), ("Stock SimAlign", "links")):
        timed(title, __file__, options.corpora, "--stock", name)


if __name__ == "__main__":
    main()
