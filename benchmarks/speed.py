"""`suggest` on NTREX beside stock SimAlign, and beside a BERT with a CRF that reads one sentence at a time.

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
from discotool.project.training.encoders import prepare_encoder


def sentences(corpora: Path, language: str) -> list[list[str]]:
    lines = (corpora / f"ntrex/{language}.txt").read_text(encoding="utf-8").splitlines()
    return [[line[a:b] for a, b in cut_words(line, (0, len(line)), language)] for line in lines]


def stock_links(corpora: Path, model: str) -> None:
    from simalign import SentenceAligner

    aligner = SentenceAligner(model, matching_methods="i")
    for source, target in zip(sentences(corpora, "en"), sentences(corpora, "tr"), strict=True):
        aligner.get_word_aligns(source, target)


def plain_tags(corpora: Path, model: str) -> None:
    """Its layers on top are untrained, which makes no difference to the time."""
    import torch
    from torchcrf import CRF
    from transformers import AutoModel, AutoTokenizer

    tokenizer, bert = AutoTokenizer.from_pretrained(model), AutoModel.from_pretrained(model).eval()
    linear, crf = torch.nn.Linear(bert.config.hidden_size, 3), CRF(3, batch_first=True)
    with torch.no_grad():
        for words in sentences(corpora, "en") + sentences(corpora, "tr"):
            states = bert(**tokenizer(words, is_split_into_words=True, return_tensors="pt"))[0]
            crf.decode(linear(states), torch.ones(states.shape[:2], dtype=torch.bool))


def main() -> None:
    arguments, stock = parser(__doc__), {"links": stock_links, "tags": plain_tags}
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
            project, texts = (
                Path(home, "p.discotool"),
                (options.corpora / f"ntrex/{tag}.txt" for tag in ("en", "tr")),
            )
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
    for title, name in () if options.alone else (("Stock SimAlign", "links"), ("BERT with a CRF", "tags")):
        timed(title, __file__, options.corpora, "--stock", name)


if __name__ == "__main__":
    main()
