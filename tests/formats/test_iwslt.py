"""IWSLT's TED files give a document for each talk, and none of their tags becomes text."""

import gzip

import pytest
from reading import imported, refusal

from discotool import DiscotoolError
from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.parallel_inputs import read_translations
from discotool.project.importing.previewing import preview

ENGLISH = {7: ("Bees", "Bees dance.", "So we watch them."), 12: ("Salt", "But salt is old.")}
TURKISH = {7: ("Arılar", "Arılar dans eder.", "Biz de izleriz."), 12: ("Tuz", "Ama tuz eskidir.")}
PAIRS = [
    ("Bees dance.", "Arılar dans eder."),
    ("So we watch them.", "Biz de izleriz."),
    ("But salt is old.", "Ama tuz eskidir."),
]


def head(number, title):
    return (
        f"<url>http://example.org/{number}</url>\n<keywords>talks, food</keywords>\n"
        f"<speaker>Ida Lind</speaker>\n<talkid>{number}</talkid>\n<title>{title}</title>\n"
        "<description>Q&amp;A on\nR&D.</description>\n"
    )


def tagged(talks, form="{head}{lines}\n"):
    return "".join(
        form.format(number=number, head=head(number, title), lines="\n".join(lines))
        for number, (title, *lines) in talks.items()
    )


def in_docs(talks):
    credits = '<reviewer></reviewer>\n<translator href="http://example.org/p">Al Roy</translator>\n'
    return tagged(talks, '<doc docid="{number}" genre="lectures">\n{head} {lines} \n' + credits + "</doc>\n")


def in_transcripts(talks):
    return tagged(talks, "{head}<transcript>{lines}</transcript>\n")


def xml(talks):
    segments = {
        number: (title, *(f'<seg id="{n}"> {line} </seg>' for n, line in enumerate(lines, start=1)))
        for number, (title, *lines) in talks.items()
    }
    docs = tagged(segments, '<doc docid="{number}" genre="lectures">\n{head}{lines}\n</doc>\n')
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<mteval>\n<srcset setid="a">\n{docs}</srcset>\n</mteval>\n'
    )


def on_one_line(talks):
    return xml(talks).replace("\n", " ")


@pytest.mark.parametrize("form", [tagged, in_docs, in_transcripts, xml, on_one_line])
def test_each_talk_is_a_document_that_its_tags_name_and_describe(write, form):
    stored = imported(write("a.en", form(ENGLISH)), write("a.tr", form(TURKISH)), lang="en,tr")
    assert stored.pairs == PAIRS
    assert stored.names == ["7 Bees", "7 Arılar", "12 Salt", "12 Tuz"]
    described = {"talkid": "12", "title": "Tuz", "speaker": "Ida Lind", "description": "Q&A on R&D."}
    assert stored.documents[3]["metadata"].items() >= described.items()
    assert "tags are left out of the text" in stored.notes


def test_one_file_gives_talks_that_a_translation_joins_later(write):
    english = write("a.en.gz", gzip.compress(in_docs(ENGLISH).encode("utf-16")))
    alone = imported(english)
    assert alone.sentences == [left for left, _ in PAIRS]
    assert alone.documents[0]["metadata"]["translator"] == "Al Roy"
    assert "16 tags" in alone.notes
    both = imported(english, then=[(english, write("a.tr", in_docs(TURKISH)), "en,tr")])
    assert (both.pairs, len(both.documents)) == (PAIRS, 4)


def test_a_folder_gives_its_talks_the_splits_of_their_files(write, tmp_path):
    write("ted/train.tags.en-tr.en", tagged({7: ENGLISH[7]}))
    write("ted/IWSLT17.TED.tst2010.en-tr.en.xml", xml({12: ENGLISH[12]}))
    splits = {document["name"]: document["split"] for document in imported(tmp_path / "ted").documents}
    assert splits == {"7 Bees": "train", "12 Salt": "test"}


def test_speech_that_looks_like_a_tag_stays_text(write):
    lines = ["Type this.", "<title>Hello</title>", "<url> comes next.", "If a < b & c > d, use <b>it</b>."]
    lines.append("<speaker>Me</speaker>")
    for form in (tagged, xml):
        (document,) = imported(write("a.en", form({1: ("Web", *lines)}))).documents
        assert document["text"].splitlines() == lines


def test_a_text_that_only_mentions_the_tags_is_plain(write):
    assert imported(write("a.txt", "It has a tag.\n<talkid>7</talkid>\n")).names == ["a"]
    assert "HTML or XML" in refusal(write("b.txt", "<title>Bees</title>\nBees dance.\n"))


def test_talks_are_paired_by_their_ids_and_the_others_are_reported(write):
    turkish = {12: TURKISH[12], 3: ("Su", "Su akar."), 7: ("Arılar",)}
    stored = imported(write("a.en", tagged(ENGLISH)), write("a.tr", tagged(turkish)), lang="en,tr")
    assert stored.pairs == PAIRS[2:]
    assert all(name in stored.notes for name in ("7 Bees", "3 Su", "7 Arılar"))


def test_an_empty_line_keeps_its_place_and_ends_no_talk(write):
    english = write("a.en", tagged({1: ("A", "Hello.", "", "Bees dance.")}))
    stored = imported(english, write("a.tr", tagged({1: ("B", "", "", "Arılar dans eder.")})), lang="en,tr")
    assert (stored.pairs, len(stored.documents)) == (PAIRS[:1], 2)
    assert "a.tr, talk “1 A”, segment 1 is empty" in stored.notes


@pytest.mark.parametrize(
    ("translation", "reason"),
    [
        (xml(TURKISH | {7: TURKISH[7][:2]}), "“7 Bees” has 2 segments"),
        (xml(TURKISH).replace('id="2"', 'id="3"'), "numbered differently"),
        (xml({99: TURKISH[7]}), "no talk in common"),
        ("Arılar dans eder.\n", "is not"),
        (xml(TURKISH).replace("eder. </seg>", "eder."), "a.tr, line 12"),
        (xml(TURKISH).partition("</doc>")[0], "cut short"),
        (xml(TURKISH).replace("</srcset>", "</srcset><refset></refset>"), "texts and their translations"),
    ],
    ids=["shorter", "renumbered", "other set", "plain", "unclosed", "cut", "both sets"],
)
def test_a_translation_that_does_not_match_is_refused(write, translation, reason):
    request = ImportRequest(
        paths=[write("a.en", xml(ENGLISH)), write("a.tr", translation)], languages=["en", "tr"]
    )
    with pytest.raises(DiscotoolError, match=reason):
        preview(request)


def test_the_same_file_is_not_its_own_translation(write):
    path = write("a.en", tagged(ENGLISH))
    assert "both sides" in refusal(path, path, lang="en,tr")


def test_talks_whose_lines_differ_are_aligned_talk_by_talk(write):
    turkish = {12: TURKISH[12], 7: ("Arılar", "Arılar dans eder. Biz de izleriz.")}
    paths = [write("a.en", tagged(ENGLISH)), write("a.tr", tagged(turkish))]
    request = ImportRequest(paths=paths, languages=["en", "tr"], align_sentences=True)
    names = [(source.name, target.name) for source, target in read_translations(request, [])]
    assert names == [("7 Bees", "7 Arılar"), ("12 Salt", "12 Tuz")]
    assert preview(request).rows == PAIRS


def test_aligning_imports_every_talk(write, encoder):
    turkish = TURKISH | {7: ("Arılar", "Arılar dans eder. Biz de izleriz.")}
    paths = write("a.en", tagged(ENGLISH)), write("a.tr", tagged(turkish))
    stored = imported(*paths, lang="en,tr", align_sentences=True)
    assert stored.pairs == PAIRS
    assert stored.documents[3]["metadata"]["title"] == "Tuz"
