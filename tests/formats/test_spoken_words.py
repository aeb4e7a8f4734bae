"""No spoken word of a subtitle file or a transcript is lost or repeated, and nothing else becomes a word."""

import html
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import imported, refusal, srt, vtt

from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.previewing import preview

WORDS = [
    *("we", "left", "Anna", "no", "No.", "why?", "so,", "1984", "2", "3", "-5", "3.5", "10:30", "10:30:00.5"),
    *(
        "{a,",
        "b}",
        "C:\\new",
        "\\N",
        "x<y",
        "<",
        ">",
        "->",
        "AT&T",
        "&copy",
        "İyi",
        "π",
        "NOTE",
        "(sic)",
        "a/b",
    ),
]
LINES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)
# The first cue is plain, so that no file is a list of times, or begins with what credits look like.
CUES = st.lists(st.lists(LINES, min_size=1, max_size=2), min_size=1, max_size=6).map(
    lambda c: [["Hello"], *c]
)


def escaped(lines, joint):
    return joint.join(html.escape(line, quote=False) for line in lines)


def each(cues, template, joint):
    return "".join(template.format(n=10 + 3 * n, m=11 + 3 * n, text=joint(cue)) for n, cue in enumerate(cues))


WRITERS = {
    "a.srt": lambda cues: each(cues, "{n}\n00:00:{n},000 --> 00:00:{m},000\n{text}\n\n", "\n".join),
    "italic.srt": lambda cues: each(cues, "00:00:{n} --> 00:00:{m}\r\n<i>{text}</i>\r\n\r\n", "\r\n".join),
    "a.vtt": lambda cues: (
        "WEBVTT\n\n" + each(cues, "00:{n}.000 --> 00:{m}.000\n{text}\n\n", lambda c: escaped(c, "\n"))
    ),
    "a.sbv": lambda cues: each(cues, "0:00:{n}.000,0:00:{m}.000\n{text}\n\n", "\n".join),
    "a.sub": lambda cues: "{1}{1}25\n" + each(cues, "{{{n}0}}{{{m}0}}{text}\n", "|".join),
    "mpl2.txt": lambda cues: each(cues, "[{n}0][{m}0]{text}\n", "|".join),
    "tmp.txt": lambda cues: each(cues, "0:00:{n}:{text}\n", "|".join),
    "whisper.txt": lambda cues: each(cues, "[00:{n}.000 -> 00:{m}.000] {text}\n", " ".join),
    "transcript.txt": lambda cues: each(cues, "[00:00:{n}] {text}\n", " ".join),
    "a.smi": lambda cues: (
        "<SAMI><BODY>"
        + each(
            cues, "<SYNC Start={n}000><P>{text}\n<SYNC Start={m}000><P>&nbsp;\n", lambda c: escaped(c, "<br>")
        )
    ),
    "a.ttml": lambda cues: (
        '<tt xmlns="http://www.w3.org/ns/ttml"><body><div><div>'
        + each(cues, '<p begin="{n}s" dur="1s">{text}</p>', lambda cue: escaped(cue, "<br/>"))
        + "</div></div></body></tt>"
    ),
    "a.json": lambda cues: json.dumps(
        {"segments": [{"start": 3 * n, "end": 3 * n + 1, "text": " ".join(c)} for n, c in enumerate(cues)]}
    ),
}


def words_read(name, content):
    """From the preview, which is far quicker than an import."""
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content.encode())
        rows = preview(ImportRequest(paths=[Path(folder, name)], languages=["en"], force=True)).rows
    return " ".join(sentence for (sentence,) in rows).split()


@pytest.mark.parametrize("name", WRITERS)
@given(cues=CUES)
def test_every_spoken_word_is_read_once(name, cues):
    assert words_read(name, WRITERS[name](cues)) == " ".join(sum(cues, [])).split()  # noqa: RUF017


@given(lines=st.lists(LINES, min_size=3, max_size=7), pauses=st.booleans())
def test_rolling_captions_give_each_line_once_even_if_it_was_said_twice(lines, pauses):
    cues = [lines[0]]
    for old, new in zip(lines, lines[1:], strict=False):  # noqa: RUF007
        cues += [old] * pauses + [f"{old}\n{new}"]
    assert words_read("a.srt", srt(*cues)) == " ".join(lines).split()


def test_captions_that_grow_word_by_word_give_each_word_once(write):
    stored = imported(write("a.srt", srt("We", "We went", "We went home.", "Then", "Then we slept.")))
    assert stored.sentences == ["We went home.", "Then we slept."] and "rolling" in stored.notes


@pytest.mark.parametrize("kind", ["srt", "ass", "ssa", "microdvd", "json", "mpl2", "tmp", "vtt", "ttml"])
def test_what_the_subtitle_library_writes_is_read_by_its_content(write, kind):
    file = pysubs2.SSAFile()
    file.events = [
        pysubs2.SSAEvent(2000, 4000, r"We went {\i1}home{\i0}\Nbecause"),
        pysubs2.SSAEvent(4000, 6000, "it snowed. Nobody came."),
    ]
    stored = imported(write("a.txt", file.to_string(kind, fps=25)))
    assert stored.sentences == ["We went home because it snowed.", "Nobody came."]
    assert [cue["shown"] for cue in stored.documents[0]["cues"]] == [2000, 2000, 4000, 4000]


EVENT = "Dialogue: 0,0:00:0{0}.00,0:00:0{0}.90,Default,{1},0,0,0,,{2}\n"
SAMI = (
    "<SAMI><STYLE><!-- .KR {lang: ko-KR;} .EN {Name: English; lang: en-US;} --></STYLE>\n"
    "<SYNC Start=10><P Class=KR>안녕.<P Class=EN>Hello.\n<SYNC Start=900><P Class=EN>&nbsp;</BODY></SAMI>"
)
READ = {
    "numbers": (vtt("It began in\n1969", "and ended in\n2"), ["It began in 1969", "and ended in 2"]),
    "no blank lines": (srt("We won\n3", "games.").replace("\n\n", "\n"), ["We won 3 games."]),
    "double spaced": (srt("We won", "games.").replace("\n", "\r\r\n"), ["We won games."]),
    "said twice": (srt("No.", "No.", "No.", "Yes."), ["No.", "No.", "No.", "Yes."]),
    "names and notes": (
        "WEBVTT\n\nSTYLE\n::cue {}\n\nfirst\n00:01.000 --> 00:02.000 line:0\nWe\n\nNOTE mind\nthis\n\n"
        "second\n00:02.000 --> 00:03.000\n<c.red>left</c>.",
        ["We left."],
    ),
    "voices": (
        vtt("<v Ida>We could", "<v Ida>go and", "<v.loud Uwe>not now"),
        ["We could", "go and", "not now"],
    ),
    "a new voice": (vtt("<v Ida>Yes. We could</v>", "<v Uwe>not now.</v>"), ["Yes.", "We could", "not now."]),
    "dashes": (
        srt("- It is\n- Is it?", "It was", "-8 outside", "— so cold."),
        ["It is", "Is it?", "It was -8 outside — so cold."],
    ),
    "actors": (
        "[Events]\n"
        + EVENT.format(2, "Uwe", "not now.")
        + EVENT.format(1, "Ida", "We{check this} could") * 2,
        ["We could", "not now."],
    ),
    "tracks": (SAMI, ["Hello."]),
    "a speaker is no credit": (
        srt("Ida Lind: Welcome back", "to the show."),
        ["Ida Lind: Welcome back to the show."],
    ),
    "times alone": (
        "Bees\n0:05\nWe met at\n0:07\n10:30\n0:09\nsharp. [0:10] So?",
        ["Bees", "We met at 10:30 sharp.", "So?"],
    ),
    "times in front": ("00:05 We met\n00:07 there. So\n01:00:09 what?", ["We met there.", "So what?"]),
    "times inside": ("We met [00:07] there. So [00:09] what?", ["We met there.", "So what?"]),
    "speakers": ("Ida  0:01\nYes. We could\n\nSpeaker 2  0:04\nnot now.", ["Yes.", "We could", "not now."]),
    "a time of day": (
        "We met.\n10:30 was late.\nWe ate.\n11:45 was later.",
        ["We met.", "10:30 was late.", "We ate.", "11:45 was later."],
    ),
}


@pytest.mark.parametrize("case", READ)
def test_captions_become_the_sentences_that_were_said(write, case):
    content, sentences = READ[case]
    assert imported(write("a.txt", content)).sentences == sentences


@pytest.mark.parametrize(
    ("credits", "times"),
    [
        ("Translator: Ida Lind\nReviewer: Uwe Berg", "00:00:00,000 --> 00:00:07,000"),
        ("Transcriber: ida", "00:00:01,000 --> 00:00:02,000"),
        ("Çeviri: Ayşe Kaya Gözden geçirme: Can Er", "00:00:00,000 --> 00:00:02,000"),
        ("翻译人员: 李明 校对人员: 王芳", "00:00:00,000 --> 00:00:02,000"),
        ("Kääntäjä: Aino Virta\nOikolukija: Eero Salo", "00:00:01,000 --> 00:00:02,000"),
        ("Μετάφραση: maria", "00:00:00,000 --> 00:00:07,000"),
    ],
)
def test_credits_in_any_language_are_reported_and_no_part_of_a_sentence(write, credits, times):
    stored = imported(write("a.srt", f"0\n{times}\n{credits}\n\n" + srt("I keep bees,", "and they sting.")))
    assert stored.sentences == ["I keep bees, and they sting."]
    assert "credits" in stored.notes and credits.split("\n")[0] in stored.notes


def test_ruby_is_not_read_twice(write):
    ttml = (
        '<tt xmlns:s="urn:s" xmlns:p="urn:p" p:tickRate="100"><body><p begin="150t" end="00:00:02:15">'
        '<span s:ruby="base">雨</span><span s:ruby="text">あめ</span>だ。</p></body></tt>'
    )
    assert imported(write("a.vtt", vtt("<ruby>雨<rt>あめ</rt></ruby>だ。")), lang="ja").sentences == [
        "雨だ。"
    ]
    stored = imported(write("a.dfxp", ttml), lang="ja")
    assert stored.sentences == ["雨だ。"]
    assert [(cue["shown"], cue["hidden"]) for cue in stored.documents[0]["cues"]] == [(1500, 2500)]


def test_chinese_cues_with_little_punctuation_keep_their_breaks(write):
    bare = [
        "我养蜜蜂",
        "它们很忙",
        "你见过吗？",
        "我每天去看",
        "冬天也去",
        "夏天也去",
        "从不间断",
        "就是这样。",
    ]
    assert imported(write("a.srt", srt(*bare)), lang="zh").sentences == bare
    punctuated = ["因为天冷，", "它们不", "出来。", "我很想它们。", "真的。"]
    stored = imported(write("b.srt", srt(*punctuated, *bare[3:7], *bare[:2])), lang="zh")
    assert stored.sentences == ["因为天冷，它们不出来。", *punctuated[3:], *bare[3:7], *bare[:2]]


def test_a_number_stays_where_a_second_language_goes(write):
    stored = imported(write("a.srt", srt("那是\nIt was", "1984\n1984", "年。\nthen.")), lang="zh")
    assert stored.sentences == ["那是1984年。"] and "“It was”" in stored.notes


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.srt", srt("One.", "Two.").replace("04,000 --> 00:00:06", "04,000 00:00:06"), "line 6"),
        ("a.ass", "[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Hello, there", "line 2"),
        ("a.sub", "{1}{25}One.\n{30}{50}Two.\n{60 Three.", "line 3"),
        ("a.json", '{"text": "Hello."}', "not the JSON that Whisper"),
        ("a.ttml", "<tt><body>\n<p>", "line 2"),
    ],
)
def test_a_cue_that_cannot_be_read_is_named_and_never_skipped(write, name, content, message):
    assert message in refusal(write(name, content))
