"""With the real default encoder and the shipped heads."""

import pytest
from helpers import all_pairs, connectives, forms, pair_of, parallel_project, sample, shown, tok

import discotool
from discotool.corpus.pairs.pair import Flag
from discotool.corpus.pairs.standing import match_pair
from discotool.models.encoder.catalog import ENCODERS, locate
from discotool.project.file.opening import open_project
from discotool.project.importing.demo import create_demo
from discotool.project.runners import InProcess

pytestmark = pytest.mark.usefixtures("encoder")


@pytest.fixture(scope="module")
def demo(encoder, tmp_path_factory):
    path = create_demo(tmp_path_factory.mktemp("demo") / "demo.discotool")
    with discotool.Project(path) as project:
        project.suggest()
        flags = project.stats()["flags"]
    db = open_project(path)
    pairs = all_pairs(db)
    db.close()
    marks = [
        (pair.sides[mark.side].text_of(mark.span), mark)
        for pair in pairs
        for match in match_pair(pair)
        for mark in match.marks
    ]
    return flags, marks, pairs


def test_the_demo_brings_out_every_flag(demo):
    assert [flag for flag in Flag if not demo[0][flag]] == []
    assert [match[:2] for match in shown(demo[2][2])] == [("But", "Ama"), ("and", "ve")]


def test_the_demo_has_a_paired_connective_a_progression_and_a_colon(demo):
    assert "因为…所以" in [text for text, _ in demo[1]]
    assert any(mark.sense.startswith("Expansion.Progression") for _, mark in demo[1])
    assert any("：" in pair.sides[1].words for pair in demo[2])
    assert all(0 < mark.confidence <= 1 for _, mark in demo[1])


@pytest.mark.parametrize(
    ("language", "sentence", "wanted"),
    [
        ("pt", "Estava a chover, mas fomos passear.", "mas"),
        ("de", "Wir blieben zu Hause, weil es regnete.", "weil"),
        ("ru", "Шёл дождь, но мы пошли гулять.", "но"),
        ("fr", "Il pleuvait, mais nous sommes sortis.", "mais"),
    ],
)
def test_the_starter_heads_tag_other_languages(write, tmp_path, language, sentence, wanted):
    discotool.tag(write("in.txt", sentence), tmp_path / "out.conllu", lang=language)
    assert connectives(tmp_path / "out.conllu") == [wanted]


def test_the_tail_of_a_sentence_past_512_pieces_is_tagged_and_aligned(tmp_path):
    numbers = " ".join(str(number) for number in range(1000, 1600))
    source = f"We counted {numbers} and we stopped because it was raining."
    target = f"{numbers} saydık ve durduk çünkü yağmur yağıyordu."
    with parallel_project(tmp_path, source, target, InProcess()) as db:
        assert ("because", "çünkü") in [match[:2] for match in shown(pair_of(db))]


def test_a_word_without_pieces_keeps_its_place(ask, write, tmp_path):
    ask("tag", write("in.conllu", tok("I agreed \u200b but she said no")), "-o", "out.conllu", "--lang", "en")
    assert forms(tmp_path / "out.conllu")[2:4] == ["\u200b", "but"]
    assert connectives(tmp_path / "out.conllu") == ["but"]
    with parallel_project(tmp_path, "ok \u200b but no", "tamam ama hayır", InProcess(), tokenized=True) as db:
        assert pair_of(db).word_links == {(0, 0), (2, 1), (3, 2)}


def test_a_false_translation_scores_lower_and_is_weak(tmp_path):
    source, target = "But it failed.\nBut it failed.", "Ama başarısız oldu.\nKedi uyuyor."
    with parallel_project(tmp_path, source, target, InProcess()) as db:
        true, false = all_pairs(db)
    assert true.score > false.score
    assert (true.weak, false.weak) == (False, True)


def test_nothing_is_projected_where_the_translator_left_it_implicit(tmp_path):
    with parallel_project(tmp_path, "So I left.", "我走了。", InProcess(), ("en", "zh")) as db:
        assert shown(pair_of(db)) == [("So", None, "unlinked")]


def test_tag_keeps_the_tokens_and_the_dialect(ask, write, tmp_path):
    old = tok("It rained , *so we stayed in .").replace("Conn=O", "_").replace("Conn=B-conn", "Seg=B-Conn")
    ask("tag", write("in.tok", old), "-o", "out.tok", "--lang", "eng")
    assert (tmp_path / "out.tok").read_text() == old.replace("It\t_\t_\t_\t_", "It\t_\t_\t_\tDocStatus=model")
    assert ask("score", "in.tok", "out.tok")["f_score"] == 1


def test_suggest_resumes_after_an_interruption(write, tmp_path):
    def stop(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with discotool.Project(tmp_path / "p.discotool", create=True) as project:
        project.import_files(write("a.txt", "".join(f"So it is {n}.\n" for n in range(150))), lang="en")
        with pytest.raises(KeyboardInterrupt):
            project.suggest(progress=stop)
        assert 0 < project.suggest()["read"] < 150
        assert project.suggest()["read"] == 0


def test_the_encoder_may_come_from_a_folder(encoder, ask, request):
    folder = locate(encoder)
    request.getfixturevalue("no_network")
    ask("import", "p.discotool", sample("en"), "--lang", "en")
    assert ask("suggest", "p.discotool", "--encoder", folder)["read"] == 40
    assert ask("tag", sample("en"), "-o", "out.tok", "--lang", "en")["connectives"] > 20


def test_heads_of_the_other_encoder_or_no_heads_at_all_are_refused(run, write):
    tag = "tag", sample("en"), "-o", "out.tok", "--lang", "en", "--encoder", "labse", "--heads"
    assert "fits the encoder mbert" in run(*tag, ENCODERS["mbert"].starter).err
    assert "not a file of discotool heads" in run(*tag, write("junk", "junk")).err


def test_the_starter_heads_stay_small():
    assert sum(info.starter.stat().st_size for info in ENCODERS.values()) < 25e6
