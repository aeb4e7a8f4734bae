"""The awkward files that lie beside the corpora, each with the result that their README gives."""

import shutil

import pytest
from helpers import table
from reading import imported, refusal


@pytest.fixture
def files(shared):
    return shared / "cases/files"


SENTENCES = {
    "multiword-text-rewritten/a.conllu": ("pt", ["Saímos do parque."]),
    "folder-files-skipped/f": ("en", ["But why?", "It rained.", "So we left.", "It rained.", "So we left."]),
    "docx-and-zip/a.docx": ("en", ["It rained.", "So we left."]),
    "markup-read-as-text/a.sbv": ("en", ["We left early because it rained."]),
    "markup-read-as-text/b.ssa": ("en", ["We left early."]),
    "markup-read-as-text/d.srt.txt": ("en", ["We left early because it rained."]),
    "vtt-number-line-lost/a.vtt": ("en", ["We opened the shop in 1984 and sold it later."]),
    "vtt-number-line-lost/b.srt": ("en", ["We sold it in 2001"]),
    "subtitle-text-eaten/a.srt": (
        "en",
        [
            "The set {a, b} is small.",
            "It ran from 10:30:00.5 to 11:45:00.2 that day.",
            "Open C:\\new and wait.",
            "-5 degrees is cold.",
        ],
    ),
    "rolling-captions-repeated/a.vtt": ("en", ["we left early", "because it rained", "but nobody minded"]),
    "ted-credits-glued/a.srt": ("en", ["So I grew up on a farm, and it was small."]),
    **dict.fromkeys(
        ("transcript-timestamps/a.txt", "transcript-timestamps/b.txt"),
        ("en", ["We left the village early because the river was rising.", "But nobody minded."]),
    ),
}
# The language, and what the report counts.
COUNTS = {
    "row-taken-for-header/a.tsv": ("de,es", {"pairs": 5}),
    "workbook-sheets/a.xlsx": ("en,tr", {"pairs": 470, "documents": 4}),
    "ted-null-cells/a.tsv": ("en,tr", {"pairs": 2}),
    "stray-cr-shifts-pairs/a.en a.tr": ("en,tr", {"pairs": 3}),
    "stray-cr-shifts-pairs/b.en b.tr": ("en,tr", {"pairs": 3}),
    "tmx-refused/ctl.tmx": ("en,tr", {"pairs": 2}),
    "tmx-refused/gb.tmx": ("en,zh", {"pairs": 1}),
    "pdtb-stray-system-file/c": ("en", {"documents": 1, "relations": 1}),
    "pdtb-stray-system-file/d": ("en", {"documents": 1, "relations": 1}),
    "srt-without-milliseconds/a.srt": ("en", {"sentences": 2}),
    "vtt-speakers-merged/a.vtt": ("en", {"sentences": 2}),
    "chinese-cues-fused/a.srt": ("zh", {"sentences": 8}),
    "wrapped-lines/en.txt": ("en", {"sentences": 2}),
    "wrapped-lines/de.txt": ("de", {"sentences": 1}),
    "wrapped-lines/zh.txt": ("zh", {"sentences": 2}),
    "stray-quote/a.txt": ("en", {"sentences": 6}),
    "turkish-ordinals/a.txt": ("tr", {"sentences": 3}),
    "japanese-breaks/a.txt": ("ja", {"sentences": 3}),
    "thai-one-sentence/a.txt": ("th", {"sentences": 5}),
    "nfd-turkish/nfc.txt nfd.txt": ("tr", {"documents": 1}),
}
# The language, where to look, and for what.
HELD = {
    "row-taken-for-header/a.tsv": ("de,es", "pairs", [("Es tut mir leid", "Lo siento de verdad")]),
    "ted-null-cells/a.tsv": ("en,tr", "notes", ["__NULL__"]),
    "moses-escapes/a.en a.tr": ("en,tr", "words", ["'s", '"']),
    "spaced-chinese-recut/a.en a.zh": ("en,zh", "words", ["人民公园"]),
    "tmx-refused/ctl.tmx": ("en,tr", "pairs", [("So we left.", "Bu yüzden çıktık.")]),
    "tmx-refused/br.tmx": ("en,tr", "pairs", [("So we left. But why?", "Çıktık. Ama neden?")]),
    "ted-credits-glued/a.srt": ("en", "notes", ["Ann Example"]),
    "wrapped-lines/zh.txt": ("zh", "words", ["所以"]),
    "french-elision/a.txt": ("fr", "words", ["lorsqu’", "qu'"]),
}
REFUSED = {
    "one-encoding-two-files/a.en a.zh": ("en,zh", 'encoding="utf-8,gb18030"'),
    "one-encoding-two-files/b.en b.tr": ("en,tr", 'encoding="utf-8,cp1254"'),
    "legacy-encodings/gbk.txt": ("zh", 'encoding="gb18030"'),
    "legacy-encodings/cp1254.txt": ("tr", 'encoding="cp1254"'),
    "folder-of-languages/c": ("en", "Russian"),
    "folder-of-languages/s": ("en", "talk.tr.srt"),
    "markup-read-as-text/c.rtf": ("en", "does not read .rtf"),
}


def paths(files, case):
    folder, _, names = case.partition("/")
    return [files / folder / name for name in names.split()]


@pytest.mark.parametrize("case", SENTENCES)
def test_they_give_their_sentences(files, case):
    language, sentences = SENTENCES[case]
    assert imported(*paths(files, case), lang=language).sentences == sentences


@pytest.mark.parametrize("case", COUNTS)
def test_they_give_their_counts(files, case):
    language, counts = COUNTS[case]
    assert imported(*paths(files, case), lang=language).report.items() >= counts.items()


@pytest.mark.parametrize("case", HELD)
def test_they_hold_what_they_should(files, case):
    language, where, parts = HELD[case]
    held = getattr(imported(*paths(files, case), lang=language), where)
    assert [part for part in parts if part not in held] == []


@pytest.mark.parametrize("case", REFUSED)
def test_they_are_refused_with_the_cause(files, case):
    language, message = REFUSED[case]
    assert message in refusal(*paths(files, case), lang=language)


def test_each_of_two_files_has_its_encoding(files):
    stored = imported(
        *paths(files, "one-encoding-two-files/a.en a.zh"), lang="en,zh", encoding="utf-8,gb18030"
    )
    assert stored.pairs[0] == ("It’s raining.", "下雨了。")


def test_the_same_text_is_there_once(files):
    english, turkish, *longer = paths(files, "same-text/a.en a.tr longer.en longer.tr")
    assert len(imported(english, then=[(english, turkish, "en,tr")]).documents) == 2
    assert len(imported(english, then=[(english, turkish, "en,tr"), (*longer, "en,tr")]).pairs) == 4
    tok, conllu = paths(files, "tok-then-conllu-doubles/x_dev.tok x_dev.conllu")
    (document,) = imported(tok, then=[(conllu, "en")]).documents
    assert (len(document["relations"]), document["sentences"][1]["lines"][0][:4]) == (1, "1\tSo")


def test_a_zip_is_read_as_its_folder(files, tmp_path):
    path = shutil.make_archive(tmp_path / "c", "zip", files / "docx-and-zip", "c")
    assert imported(path).report == imported(files / "docx-and-zip/c").report | {"relations": 1}


def test_rows_are_exported_with_their_label_and_direction(ask, files, tmp_path):
    ask("import", "p.discotool", path := files / "rels-label-and-dir/x_dev.rels", "--lang", "en")
    ask("export", "p.discotool", "out")
    given, written = (table(one) for one in (path, tmp_path / "out/eng.pdtb.p_dev.rels"))
    assert [(row["label"], row["dir"]) for row in written] == [(row["label"], row["dir"]) for row in given]
