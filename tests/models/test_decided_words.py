"""Words that were decided in sentences that nobody has read, as in Groups, teach a retrain."""

from contextlib import closing

import pytest
from helpers import CONTRAST, RESULT, WHAT, WHO, Script, connectives, mark_of, pair_of, parallel_project

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs.groups import Verdict
from discotool.corpus.progress import silent
from discotool.corpus.team.layers import GoldPolicy
from discotool.project import history
from discotool.project.file.opening import open_project
from discotool.project.pairs import curating
from discotool.project.pairs.grouping import GroupedReview
from discotool.project.training import retraining

SCRIPT = Script({"but": CONTRAST, "so": RESULT, "ama": CONTRAST}, {"but": "ama"})
SIZE = 24


def decide(db, word, verdict):
    review = GroupedReview(db)
    for group, _ in review.groups():
        if group.texts[0] == word:
            review.decide(group, review.members(group), verdict=verdict)


def counts(db):
    ready = retraining.readiness(db, "en")
    return ready.new, ready.missing


def taught(db, *, bulk_accepted=False):
    return retraining.training_splits(db, "en", GoldPolicy(), silent, bulk_accepted=bulk_accepted)


@pytest.fixture
def db(tmp_path):
    english = "\n".join(f"I ran {n} but it was so far" for n in range(SIZE))
    turkish = "\n".join(f"Koştum {n} ama çok uzaktı" for n in range(SIZE))
    with parallel_project(tmp_path, english, turkish, SCRIPT) as opened:
        yield opened


def test_they_move_the_counter_once_for_each_sentence_and_follow_undo(db):
    assert counts(db) == (0, 20)
    decide(db, "but", Verdict.ACCEPT)
    assert counts(db) == (SIZE, 0)
    decide(db, "so", Verdict.REJECT)
    curating.accept_pair(db, pair_of(db, 1))
    assert counts(db) == (SIZE, 0)
    for _ in range(3):
        history.undo(db)
    assert counts(db) == (0, 20)


def test_only_the_decided_words_are_known(db):
    decide(db, "but", Verdict.ACCEPT)
    pair = pair_of(db, 1)
    curating.reject(db, pair, [mark_of(pair, "so")])
    curating.accept_pair(db, pair_of(db, 2))
    splits = taught(db)
    known = {e.words[2]: [e.words[first] for first, _ in e.known] for e in splits.decided.examples}
    assert (known["0"], known["2"], "1" in known) == (["but", "so"], ["but"], False)
    assert [example.known for example in splits.train.examples] == [None]


def test_a_bulk_accepted_sentence_is_taught_once(db):
    decide(db, "so", Verdict.REJECT)
    decide(db, "but", Verdict.ACCEPT)
    sizes = [
        (len(splits.decided.examples), len(splits.bulk_accepted.examples))
        for splits in (taught(db), taught(db, bulk_accepted=True))
    ]
    assert sizes == [(SIZE, 0), (0, SIZE)]


def test_a_thorough_training_still_needs_reviewed_sentences(db):
    decide(db, "but", Verdict.ACCEPT)
    with pytest.raises(DiscotoolError, match="needs 20 reviewed sentences"):
        retraining.require_enough(db, "en", thorough=True)


@pytest.mark.usefixtures("encoder")
def test_a_rejected_group_is_learnt_and_the_words_beside_it_are_not(ask, write, tagged, tmp_path):
    lines = [f"{who} {what} when the others stayed, but we left." for who in WHO for what in WHAT[:3]]
    ask("import", "p.discotool", write("a.txt", "\n".join(lines)), "--lang", "en")
    ask("suggest", "p.discotool")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        decide(db, "when", Verdict.REJECT)
    result = ask("train", "p.discotool", "--lang", "en")
    assert (result["promoted"], result["partly_decided"], result["comparison"]) == (True, len(lines), "none")
    assert tagged("It rained , so we left . She sang when he came , but they danced .") == ["so", "but"]
    with closing(open_project(tmp_path / "p.discotool")) as db:
        assert counts(db) == (0, 0)


@pytest.mark.usefixtures("encoder")
def test_accepted_words_in_a_new_language_do_not_make_each_use_a_connective(ask, write, tmp_path):
    people = "Paul", "Marie", "Le maire", "La juge", "Mon voisin", "Sa sœur"
    aims = "voir le port", "acheter du pain", "gagner du temps", "aider ses amis"
    things = "un livre", "des fleurs", "une lettre", "un cadeau"
    lines = [f"{who} est là pour {aim}." for who in people for aim in aims]
    lines += [f"{who} a {thing} pour les enfants." for who in people for thing in things]
    ask("import", "p.discotool", write("a.txt", "\n".join(lines)), "--lang", "fr")
    ask("suggest", "p.discotool")
    with closing(open_project(tmp_path / "p.discotool")) as db:
        for number in range(1, 25):
            pair = pair_of(db, number)
            curating.accept(db, pair, [mark_of(pair, "pour")])
    assert ask("train", "p.discotool", "--lang", "fr")["promoted"]
    text = "Il court pour attraper le train. Elle a une surprise pour ses parents. Voici du thé pour vous."
    ask("tag", write("b.txt", text), "-o", "b.tok", "--lang", "fr", "--project", "p.discotool")
    assert connectives(tmp_path / "b.tok") == ["pour"]
