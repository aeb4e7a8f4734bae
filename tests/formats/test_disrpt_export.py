import tempfile
from pathlib import Path

import pytest
from helpers import Script, connectives, forms, pair_of, parallel_project, piece_of, record, tok
from hypothesis import given, settings
from hypothesis import strategies as st

import discotool
from discotool.project.pairs import curating

PARSED = """# newdoc id = talk
# sent_id = talk-1
# text = So it's late.
1\tSo\tso\tADV\tRB\t_\t4\tadvmod\t_\tConn=B-conn|Entity=(1)
2-3\tit's\t_\t_\t_\t_\t_\t_\t_\t_
2\tit\tit\tPRON\tPRP\t_\t4\tnsubj\t_\tConn=O
3\t's\tbe\tAUX\tVBZ\t_\t4\tcop\t_\tConn=O
3.1\tvery\t_\t_\t_\t_\t_\t_\t_\t_
4\tlate\tlate\tADJ\tJJ\t_\t0\troot\t_\tSpaceAfter=No|Conn=O
5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\tConn=O

"""


def exported(ask, write, tmp_path, text, *spans, options=()):
    write("c/raw/t", text)
    write("c/ann/t", "\n".join(record(*span) for span in spans))
    ask("import", "p.discotool", "c", "--lang", "en")
    return ask("export", "p.discotool", "out", *options), tmp_path / "out/eng.pdtb.p_train.conllu"


def test_an_imported_conllu_comes_out_with_its_parses(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.conllu", PARSED), "--lang", "en")
    ask("export", "p.discotool", "out", "--format", "disrpt", "--lang", "eng")
    assert (tmp_path / "out/eng.pdtb.p_train.conllu").read_text() == PARSED


@pytest.mark.parametrize(
    ("dialect", "head", "tags"),
    [
        ("2021", "# newdoc id = talk", ["Seg=B-Conn", "_", "_", "_", "_"]),
        ("2023", "# newdoc_id = talk", ["Seg=B-Conn", "_", "_", "_", "_", "_"]),
        ("2024", "# newdoc_id = talk", ["Conn=B-conn", "_", *["Conn=O"] * 4]),
        ("2025", "# newdoc id = talk", ["Conn=B-conn", "_", *["Conn=O"] * 4]),
    ],
)
def test_each_dialect_is_written_and_read_back(ask, write, tmp_path, dialect, head, tags):
    ask("import", "p.discotool", write("a.conllu", PARSED), "--lang", "en")
    ask("export", "p.discotool", "out", "--dialect", dialect)
    first, *rows = (tmp_path / "out/eng.pdtb.p_train.tok").read_text().strip().split("\n")
    assert (first, [row.split("\t")[9] for row in rows]) == (head, tags)
    result = ask("import", "q.discotool", "out", "--lang", "en")
    assert (result["documents"], result["relations"]) == (1, 1)


def test_tok_ids_run_through_the_document(ask, write, tmp_path):
    ask("import", "p.discotool", write("a.conllu", tok("a b", "*c d")), "--lang", "en")
    ask("export", "p.discotool", "out")
    rows = (tmp_path / "out/eng.pdtb.p_train.tok").read_text().strip().split("\n")[1:]
    assert [row.split("\t")[0] for row in rows] == ["1", "2", "3", "4"]


def test_each_piece_starts_with_b_and_the_lost_tie_is_reported(ask, write, tmp_path):
    result, path = exported(ask, write, tmp_path, "Either we go or we stay.", ("Explicit", "0..6;13..15"))
    assert connectives(path) == ["Either", "or"]
    assert (result["connectives"], result["untied"]) == (1, 1)
    assert "only the .conllu ties" in result["warnings"][0]


@pytest.mark.parametrize(("text", "span"), [('He said "but" twice.', "9..12"), ("Yes but no.", "4..8")])
def test_quotes_and_stray_spaces_stay_outside_a_connective(ask, write, tmp_path, text, span):
    assert connectives(exported(ask, write, tmp_path, text, ("Explicit", span))[1]) == ["but"]


def test_a_span_inside_a_token_becomes_a_token(ask, write, tmp_path):
    _, path = exported(ask, write, tmp_path, "Eve gelince aradı", ("Explicit", "7..11"))
    assert (forms(path), connectives(path)) == (["Eve", "gel", "ince", "aradı"], ["ince"])


def test_altlex_can_be_left_out(ask, write, tmp_path):
    spans = ("AltLex", "7..8"), ("Explicit", "13..16")
    _, path = exported(ask, write, tmp_path, "One tip:stay and wait", *spans, options=["--no-altlex"])
    assert connectives(path) == ["and"]


def test_subsets_follow_the_curator(tmp_path):
    script = Script({"so": "Expansion"}, {"so": "yani"})
    with parallel_project(tmp_path, "a so b\nc so d\ne so f", "a yani b\nc yani d\ne yani f", script) as db:
        curating.accept_pair(db, pair_of(db, 1))
        curating.discard_pair(db, pair_of(db, 2))
        curating.toggle_link(
            db, pair_of(db, 3), piece_of(pair_of(db, 3), 0, "e"), piece_of(pair_of(db, 3), 1, "f")
        )
    with discotool.Project(tmp_path / "p.discotool") as project:
        counts = {
            (lang, subset): project.export(tmp_path / subset, lang=lang, subset=subset)["connectives"]
            for lang in ("en", "tr")
            for subset in ("curated", "suggested")
        }
        project.export(tmp_path / "links", format="links")
    assert counts == {
        ("en", "curated"): 1,
        ("en", "suggested"): 2,
        ("tr", "curated"): 1,
        ("tr", "suggested"): 2,
    }
    assert (tmp_path / "links").read_text() == "1-1\n1-1\n0-2 1-1\n"


WORDS = st.sampled_from(
    ["so", "但是", "İşte", "𠮷野", "🐝", "لكن", "=SUM(A1)", "<b>", "#", "_", "a|b", "e\u0301"]
)


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(WORDS, st.sampled_from([" ", "  ", "\r\n", "\t"]), st.booleans()), min_size=1, max_size=12
    )
)
@settings(max_examples=20)
def test_connectives_survive_pdtb_to_disrpt_and_back(parts):
    text, lines, wanted = "Start ", [record("EntRel", arg1="0..5")], []
    for word, gap, marked in parts:
        if marked:
            start, end = (
                len(one.replace("\r\n", "\n").encode("utf-16-le")) // 2 for one in (text, text + word)
            )
            lines.append(record("Explicit", f"{start}..{end}"))
            wanted.append(word)
        text += word + gap
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part, content in (("raw", text), ("ann", "\n".join(lines))):
            (folder / "0" / part).mkdir(parents=True)
            (folder / "0" / part / "t").write_bytes(content.encode())
        for step in (0, 1):
            with discotool.Project(folder / f"p{step}.discotool", create=True) as project:
                project.import_files(folder / str(step), lang="en", tokenized=True)
                files = project.export(folder / str(step + 1))["files"]
            assert [connectives(Path(path)) for path in files[:2]] == [wanted, wanted]


def test_the_report_on_one_split_speaks_of_that_split_alone(run, ask, write):
    ask("import", "p.discotool", write("alone.txt", "It rained. So we left."), "--lang", "en")
    outcome = run("export", "p.discotool", "out", "--subset", "suggested", "--split", "test")
    assert "The test split has no en sentence" in outcome.out and "suggested" not in outcome.out
    assert "has not read" not in outcome.err
    pairs = write("a.txt", "Hello there."), write("b.txt", "Merhaba.")
    ask("import", "p.discotool", *pairs, "--lang", "en,tr", "--split", "test")
    assert ask("export", "p.discotool", "test.tmx", "--format", "tmx", "--split", "test")["warnings"] == []
    assert "2 sentences without" in ask("export", "p.discotool", "all.tmx", "--format", "tmx")["warnings"][0]
