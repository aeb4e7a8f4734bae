"""What a retrain and the random checks make of a connective that is a part of its word."""

from collections import Counter

import pytest
from helpers import CONJUNCTION, Script, all_pairs, mark_of, pair_of, parallel_project, piece_of, shown
from untrained import Untrained

from discotool.corpus.pairs import checks
from discotool.corpus.relations.arguments import argument_choices
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.affixes import Affixes, Marked
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.segmentation import cut_text
from discotool.corpus.text.spans import span_text
from discotool.models.jobs import MINIMUM_SENTENCES
from discotool.project.lexicon import usage
from discotool.project.models import versions
from discotool.project.pairs import curating, suggesting
from discotool.project.training import retraining


def test_after_a_retrain_every_kind_of_proposal_is_the_part_that_curators_mark(tmp_path):
    marked = ["وغادر", "وقال", "وضحك", "ولكن"] * (MINIMUM_SENTENCES // 4)
    words = [*marked, "ونام", "ولكن", "وبكى", "وسافر"]
    source = "\n".join(
        f"{number} and" if word == "وبكى" else f"{number} it" for number, word in enumerate(words)
    )
    target = "\n".join(f"وصل {number} {word}" for number, word in enumerate(words))
    script = Script(
        dict.fromkeys(("and", "ونام", "ولكن"), CONJUNCTION), {"and": "وبكى"}, almost={"وسافر": 0.3}
    )

    def proposed(db):
        return [target for pair in all_pairs(db)[-4:] for _, target, _ in shown(pair)]

    with parallel_project(tmp_path, source, target, script, ("en", "ar")) as db:
        for pair, word in zip(all_pairs(db), marked, strict=False):
            start, _ = piece_of(pair, 1, word)
            if word != "ولكن":
                curating.add(db, pair, 1, (start, start + 1))
            curating.accept_pair(db, pair_of(db, pair.id))
        assert proposed(db) == ["ونام", "ولكن", "وبكى", "وسافر"]
        retraining.train(db, Untrained(), "ar")
        suggesting.suggest(db, script)
        assert proposed(db) == ["و", "ولكن", "و", "و"]
        versions.use(db, "ar", 0)
        suggesting.suggest(db, script)
        assert proposed(db) == ["ونام", "ولكن", "وبكى", "وسافر"]


@pytest.mark.parametrize(
    ("marked", "found", "narrowed"),
    [
        (["왔|지만|", "갔|지만|", "|하지만|"], "먹었지만", "지만"),
        (["왔|지만|", "갔|지만|", "|하지만|"], "하지만", "하지만"),
        (["왔|기 때문에|", "갔|기 때문에|"], "먹었기 때문에", "기 때문에"),
        (["|מכיוון ש|הוא", "|מכיוון ש|היא"], "מכיוון שהם", "מכיוון ש"),
        (["|و|قال", "|و|نام"], "ومع ذلك", "ومع ذلك"),
        (["|و|قال"], "ونام", "ونام"),
        (["gel|ip|", "gid|ip|", "|verip|", "|bilip|", "|sevip|"], "içip", "içip"),
    ],
)
def test_a_word_is_narrowed_only_as_curators_usually_do(marked, found, narrowed):
    affixes = Affixes.learnt(Counter(Marked(*case.split("|")) for case in marked))
    assert span_text(affixes.narrowed(((0, len(found)),), found), found) == narrowed


def test_the_links_of_a_stem_are_not_those_of_its_affix(tmp_path):
    script = Script(links={"and": "ונרדם", "slept": "ונרדם"})
    with parallel_project(tmp_path, "He came and slept", "הוא בא ונרדם", script, ("en", "he")) as db:
        start, _ = piece_of(pair_of(db), 1, "ונרדם")
        curating.add(db, pair_of(db), 1, (start, start + 1))
        assert shown(pair_of(db))[0][:2] == ("and", "ו")
        curating.accept(db, pair_of(db), [mark_of(pair_of(db), "and")])
        assert shown(pair_of(db)) == [("and", "ו", "agree")]


@pytest.mark.parametrize("second", ["우리는 떠났다", "왔지만 우리는 떠났다"])
def test_a_guessed_argument_has_the_stem_that_the_model_took_for_the_connective(second):
    text = "비가 왔지만 우리는 떠났다."
    outline = Outline(text, "ko", cut_text(text, "ko"))
    learned = (((0, 2), (text.index(second), len(text) - 1)),)
    arguments = next(
        argument_choices(Relation("Explicit", ((4, 6),)), outline, inside=False, learned=learned)
    )
    assert [span_text(span, text) for span in arguments] == ["비가 왔", "우리는 떠났다"]


def test_a_check_counts_a_whole_word_as_wrong_where_only_its_prefix_is_right(tmp_path):
    with parallel_project(tmp_path, "a", "وصل ونام", Script({"ونام": CONJUNCTION}), ("en", "ar")) as db:
        unread = pair_of(db)
        noted = checks.Noted.from_json(checks.note(unread, 1, method="").to_json())
        start, _ = piece_of(unread, 1, "ونام")
        curating.resize(db, unread, mark_of(unread, "ونام"), (start, start + 1))
        curating.accept_pair(db, pair_of(db))
        reviewed = checks.Reviewed(
            noted=noted,
            pair=pair_of(db),
            unread=unread,
            side=1,
            has_other_rules=False,
            has_other_model=False,
            is_built=False,
        )
    [outcome] = checks.outcomes([reviewed])
    assert (outcome.labelled, outcome.true, outcome.kept, outcome.errors) == (1, 1, 0, 2)


def test_the_lexicon_counts_an_unmarked_prefix_among_its_other_uses(tmp_path):
    with parallel_project(tmp_path, "he came and left", "وصل علي وسالم وغادر", Script(), ("en", "ar")) as db:
        start, _ = piece_of(pair_of(db), 1, "وغادر")
        curating.add(db, pair_of(db), 1, (start, start + 1))
        curating.accept_pair(db, pair_of(db))
        (prefix,) = (connective for connective in usage.connectives(db, "ar") if connective.labelled)
    assert (prefix.reviewed, prefix.occurrences) == (1, 3)
