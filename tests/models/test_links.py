"""The ways to link words."""

import pytest
from helpers import all_pairs, parallel_project, sample

import discotool
from discotool.corpus.progress import silent
from discotool.models.fine_tuning.bases import MULTILINGUAL, fetch_base
from discotool.project.pairs import curating


@pytest.fixture(scope="module")
def stock(second_encoder):
    from simalign import SentenceAligner

    return SentenceAligner(str(fetch_base(MULTILINGUAL, silent)), matching_methods="mai")


@pytest.mark.parametrize(("method", "name"), [("argmax", "inter"), ("itermax", "itermax"), ("match", "mwmf")])
def test_with_multilingual_bert_the_links_are_stock_simaligns(stock, tmp_path, method, name):
    texts = ("\n".join(sample(tag).read_text(encoding="utf-8").splitlines()[:8]) for tag in ("en", "zh"))
    with parallel_project(tmp_path, *texts, languages=("en", "zh")) as db:
        with discotool.Project(db.path) as project:
            project.suggest(encoder="mbert", links=method)
        for pair in all_pairs(db):
            assert (
                sorted(pair.word_links) == stock.get_word_aligns(*(list(s.words) for s in pair.sides))[name]
            )


def test_another_method_links_the_unseen_pairs_anew(encoder, tmp_path):
    # The default never links punctuation to a word. “match” links every piece of the shorter side.
    source, target = "Well, we left.\n" * 2, "Sonunda hepimiz oradan çıkıp eve doğru yavaşça yürüdük\n" * 2

    def linked_words(pair):
        return {pair.sides[0].words[i] for i, _ in pair.word_links}

    with parallel_project(tmp_path, source, target) as db, discotool.Project(db.path) as project:
        project.suggest()
        before = all_pairs(db)[0]
        assert linked_words(before).isdisjoint(",.")
        curating.accept_pair(db, before)
        project.suggest(links="match")
        reviewed, unseen = all_pairs(db)
    assert reviewed.word_links == before.word_links
    assert linked_words(unseen) == {"Well", ",", "we", "left", "."}
