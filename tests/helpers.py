"""Builders and readers that several test files use."""

import sqlite3
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path

from discotool.corpus.bundled import SAMPLE_DATA
from discotool.corpus.pairs.pair import QueueFilter
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import State
from discotool.corpus.talks.talk import Item
from discotool.corpus.training.examples import Prediction
from discotool.models.jobs import Alignment, Readings
from discotool.project.file.opening import creating
from discotool.project.importing.importing import import_paths
from discotool.project.importing.inputs import ImportRequest
from discotool.project.pairs import browsing, suggesting
from discotool.project.talks import annotating
from discotool.project.talks.talk_views import TalkView

RESULT = "Contingency.Cause.Result"
REASON = "Contingency.Cause.Reason"
CONTRAST = "Comparison.Contrast"
CONJUNCTION = "Expansion.Conjunction"


def sample(language):
    return SAMPLE_DATA / f"talk.{language}.txt"


def connectives(path):
    """The tagged pieces of a DISRPT file, read without discotool."""
    found = []
    for line in path.read_text(encoding="utf-8").split("\n"):
        columns = line.split("\t")
        if "b-conn" in columns[-1].lower():
            found.append(columns[1])
        elif "i-conn" in columns[-1].lower():
            found[-1] += " " + columns[1]
    return found


def forms(path):
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").split("\n"))
    return [row[1] for row in rows if row[0].isdigit()]


def tok(*sentences, name="d"):
    """A DISRPT file from words, `*` before a word for B and `+` for I."""
    lines = [f"# newdoc id = {name}"]
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), start=1):
            tag = {"*": "Conn=B-conn", "+": "Conn=I-conn"}.get(word[0], "Conn=O")
            lines.append("\t".join([str(number), word.lstrip("*+"), *"_" * 7, tag]))
        lines.append("")
    return "\n".join(lines) + "\n"


WHO = ("Anna", "Boris", "Clara", "Deniz", "Emil", "Fatma", "Gao", "Hana", "Ivan", "Julia")
WHAT = ("sang", "slept", "laughed", "left", "cooked", "danced")


def lesson(word="*blick", size=60, verbs=WHAT):
    """Sentences with a made-up connective, which only a retrain can teach."""
    sentences = (f"{who} {what} {word} the others stayed ." for what, who in product(verbs, WHO))
    return tok(*list(sentences)[:size])


def tiny_bert(folder):
    """A random BERT that knows the words of `lesson`, and is small enough to fine-tune in a test."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = "[PAD] [UNK] [CLS] [SEP] [MASK] blick zorp but the others stayed .".split()  # noqa: SIM905
    vocabulary = {word: number for number, word in enumerate([*words, *map(str.lower, WHO), *WHAT])}
    torch.manual_seed(0)
    sizes = {"hidden_size": 96, "num_attention_heads": 2, "intermediate_size": 96, "initializer_range": 0.1}
    config = BertConfig(vocab_size=len(vocabulary), num_hidden_layers=1, max_position_embeddings=128, **sizes)
    model = BertModel(config)
    # Short sentences would teach it nothing about later positions.
    torch.nn.init.zeros_(model.embeddings.position_embeddings.weight)
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder


def record(kind, signal="", sense="", arg1="", arg2="", adjudication=""):
    fields = [""] * 34
    fields[0] = kind
    fields[1] = signal
    fields[8] = sense
    fields[14] = arg1
    fields[20] = arg2
    fields[27] = adjudication
    return "|".join(fields)


class Script:
    """A runner with set answers, for tests of what is done with the models' output.

    `tags` maps words to a sense, and `links` a source word to target words. The tagger nearly tags every
    other word, which makes projections sure, unless `near` is false. `doubts` are tagged at 0.45.
    `almost` maps words to their chance as near misses.
    """

    def __init__(self, tags=None, links=None, score=0.99, *, near=True, doubts=(), almost=None):
        self.tags, self.links, self.score = tags or {}, links or {}, score
        self.near, self.doubts, self.almost = near, doubts, almost or {}

    def run(self, job, priority, progress=None):
        predictions = {(b.language, words): self._tag(words) for b in job.to_tag for words in b.sentences}
        alignments = [Alignment(self._link(*pair), self.score) for pair in job.to_align]
        chances = {key: self._chances(key[1]) for key in predictions}
        almost = {
            key: [
                Prediction(((n, n + 1),), "Explicit", self.almost[word], ((CONTRAST, 0.7),))
                for n, word in enumerate(key[1])
                if word in self.almost
            ]
            for key in predictions
        }
        described = {
            (batch.language, words, ranges): Prediction(ranges, "Explicit", 0.9, ((CONJUNCTION, 0.8),))
            for batch in job.to_tag
            for words, given in batch.given.items()
            for ranges in given
        }
        return Readings(
            predictions=predictions,
            alignments=alignments,
            chances=chances,
            near_misses=almost,
            described=described,
        )

    def _chances(self, words):
        return {n: self.almost.get(word, 0.99 if self.near else 0.0) for n, word in enumerate(words)}

    def _tag(self, words):
        return [
            Prediction(
                ((i, i + size),),
                "Explicit",
                0.45 if phrase in self.doubts else 0.9,
                ((sense, 0.8), (CONJUNCTION, 0.1)),
            )
            for phrase, sense in self.tags.items()
            for size in [len(phrase.split())]
            for i in range(len(words))
            if words[i : i + size] == tuple(phrase.split())
        ]

    def _link(self, source, target):
        return tuple(
            (i, j)
            for i, left in enumerate(source)
            for j, right in enumerate(target)
            if right in self.links.get(left, "").split()
        )


@contextmanager
def parallel_project(folder, source, target, script=None, languages=("en", "tr"), **options):
    paths = [folder / f"{language}.txt" for language in languages]
    for path, text in zip(paths, (source, target), strict=True):
        path.write_text(text, encoding="utf-8")
    with creating(folder / "p.discotool") as db:
        import_paths(db, ImportRequest(paths=paths, languages=languages, split="train", **options))
        if script:
            suggesting.suggest(db, script)
        yield db


def released(folder, name):
    """A project as an earlier format had it."""
    dump = Path(__file__).parent / "store" / "released" / f"{name}.sql"
    with closing(sqlite3.connect(folder / name)) as raw:
        raw.executescript(dump.read_text(encoding="utf-8"))
    return folder / name


def query(path, sql, *values):
    """Runs one statement on the file itself, past discotool."""
    with closing(sqlite3.connect(path)) as raw, raw:
        return raw.execute(sql, values).fetchall()


def pair_of(db, number=1):
    return browsing.pairs(db, [number])[0]


def all_pairs(db):
    return browsing.pairs(db, browsing.pair_ids(db, QueueFilter()))


def shown(pair):
    """Each match as (source text, target text, flag)."""
    return [
        (
            *(pair.sides[m.side].text_of(m.span) if m else None for m in (match.source, match.target)),
            ", ".join(match.flags) or None,
        )
        for match in match_pair(pair)
    ]


def mark_of(pair, text):
    marks = (mark for match in match_pair(pair) for mark in match.marks)
    return next(mark for mark in marks if pair.sides[mark.side].text_of(mark.span) == text)


def piece_of(pair, side, text):
    start = pair.sides[side].text.index(text, pair.sides[side].extent[0])
    return start, start + len(text)


def talk_of(db, number=1):
    return TalkView(db, [number]).talk_side(0).talk


def span_in(talk, text):
    start = talk.text.index(text)
    return ((start, start + len(text)),)


def annotated_talk(db, relation):
    annotating.save(db, talk_of(db), Item(relation, State.SUGGESTED, "curator"), relation, "Add")


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def table(path):
    """The rows of a .rels file."""
    header, *rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]
