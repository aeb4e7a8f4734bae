"""A connective that is a prefix or a suffix is still that part of its word in every export and its import."""

import json
import re
from contextlib import closing

import pytest
from helpers import CONJUNCTION, annotated_talk, connectives, span_in, talk_of
from openpyxl import load_workbook

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import span_text
from discotool.project.file.opening import creating, open_project
from discotool.project.importing import importing
from discotool.project.talks import annotating

# The text, its connective, Arg1 and Arg2, and the word that the connective is a part of.
CASES = {
    "ar": ("BBC: هطل المطر فَغادرنا البيت.", "فَ", "هطل المطر", "غادرنا البيت", "فَغادرنا"),
    "ko": ("비가 왔지만 우리는 떠났다.", "지만", "우리는 떠났다", "비가 왔", "왔지만"),
}


@pytest.fixture(params=CASES)
def language(request, tmp_path):
    text, connective, arg1, arg2, _ = CASES[request.param]
    with creating(tmp_path / "p.discotool") as db:
        importing.import_pasted(db, "news", text, request.param, "train")
        spans = (span_in(talk_of(db), part) for part in (connective, arg1, arg2))
        annotated_talk(db, Relation("Explicit", next(spans), (CONJUNCTION,), *spans))
        annotating.mark_reviewed(db, talk_of(db), len(text) - 1)
    return request.param


@pytest.fixture
def export(ask, language, tmp_path):
    def to(name, format):
        ask("export", "p.discotool", name, "--format", format, "--lang", language)
        return tmp_path / name

    return to


@pytest.fixture
def imported(ask, language, tmp_path):
    def relation_in(path):
        project = tmp_path / f"{len(list(tmp_path.iterdir()))}.discotool"
        ask("import", project, path, "--lang", language)
        with closing(open_project(project)) as db:
            talk = talk_of(db)
        [relation] = (item.relation for item in talk.relations)
        return [span_text(span, talk.text) for span in (relation.signal, relation.arg1, relation.arg2)]

    return relation_in


def test_formats_with_offsets_keep_the_part(language, export, imported):
    text, connective, arg1, arg2, _ = CASES[language]
    assert imported(export("pdtb", "pdtb")) == [connective, arg1, arg2]
    assert imported(export("conll16", "conll16")) == [connective, arg1, arg2]
    document = json.loads(export("all.jsonl", "jsonl").read_text(encoding="utf-8").splitlines()[1])
    assert span_text(document["relations"][0]["signal"], text) == connective
    header, row = load_workbook(export("sheet.xlsx", "xlsx")).active.values
    assert row[header.index("Signal")] == connective


def test_disrpt_and_a_release_make_it_a_token(language, export, imported):
    _, connective, arg1, _, _ = CASES[language]
    folder = export("disrpt", "disrpt")
    [conllu] = folder.glob("*.conllu")
    [tok] = folder.glob("*.tok")
    assert connectives(conllu) == connectives(tok) == [connective]
    assert imported(folder)[:2] == [connective, arg1]
    conllu.unlink()
    assert imported(folder)[:2] == [connective, arg1]

    release = export("release", "release")
    row = json.loads((release / "data" / language / "train.jsonl").read_text(encoding="utf-8"))
    assert row["tokens"][row["tags"].index("B")] == connective
    assert imported(release / "disrpt")[:2] == [connective, arg1]


def test_the_page_keeps_the_word_whole_and_the_direction_of_the_language(language, export):
    _, connective, _, _, word = CASES[language]
    page = export("page.html", "html").read_text(encoding="utf-8")
    assert f'lang="{language}" dir="{"rtl" if language == "ar" else "ltr"}"' in page
    assert re.search(f'<mark class="affix"[^>]*>{connective}</mark>', page)
    assert f"{word}Conjunction" in re.sub("<[^>]*>", "", page)
