"""The marks of OmegaT, hunalign and Whisper are left out and counted. Text that resembles them stays."""

import json
from xml.sax.saxutils import escape

import pytest
from reading import imported, refusal, srt


def tmx(tool, english, turkish="Evet."):
    unit = f'<tuv lang="EN"><seg>{english}</seg></tuv><tuv lang="TR"><seg>{turkish}</seg></tuv>'
    return f'<tmx><header creationtool="{tool}"/><body><tu>{unit}</tu></body></tmx>'


def test_omegats_tags_are_left_out_and_counted(write):
    english = escape("<g0>B</g0>ut <x1/> we<br2/>left.</f12>")
    stored = imported(write("a.tmx", tmx("OmegaT-6.0", english, escape("<t0/>Ama gittik."))), lang="en,tr")
    assert stored.pairs == [("But we left.", "Ama gittik.")]
    assert "6 of OmegaT's tags" in stored.notes


def test_a_line_break_in_omegats_level_2_separates_words(write):
    content = tmx("OmegaT", "We<ph>&lt;br0/&gt;</ph>left.")
    assert imported(write("a.tmx", content), lang="en,tr").pairs == [("We left.", "Evet.")]


@pytest.mark.parametrize(
    ("tool", "text", "is_noted"),
    [
        ("OmegaT", "Put <h1> or <b> in List<T1>, if x<y2 or <mp3>.", False),
        ("Other", "Press <f1>x</f1>.", True),
    ],
)
def test_text_that_looks_like_omegats_tags_stays(write, tool, text, is_noted):
    stored = imported(write("a.tmx", tmx(tool, escape(text))), lang="en,tr")
    assert (stored.pairs, "OmegaT" in stored.notes) == ([(text, "Evet.")], is_noted)


ALIGNED = [
    ("<p>", "<p>", "0"),
    ("It snowed. ~~~ So we left.", "Kar yağdı, biz de gittik.", "1.25"),
    ("<p>", "", "-0.3"),
    ("<p> ~~~ Use <p> here~~~", "Bunu kullan. ~~~ ", "4e-05"),
]


@pytest.mark.parametrize("columns", [(0, 1, 2), (2, 0, 1), (0, 1)])
def test_hunaligns_marks_are_left_out_and_end_no_document(write, columns):
    table = "".join("\t".join(row[column] for column in columns) + "\n" for row in ALIGNED)
    stored = imported(write("a.txt", table), lang="en,tr")
    assert stored.pairs == [
        ("It snowed. So we left.", "Kar yağdı, biz de gittik."),
        ("Use <p> here~~~", "Bunu kullan."),
    ]
    assert len(stored.documents) == 2
    assert "3 of “~~~”, 4 of “<p>”" in stored.notes
    assert ("4 scores" in stored.notes) == (2 in columns)


def test_word_links_count_the_marks_as_the_file_has_them(write):
    table = write("a.txt", "<p>\t<p>\t0\nSnow ~~~ So\tKar yani\t0.5\n")
    stored = imported(table, lang="en,tr", links=write("links", "0-0\n0-0 1-1 2-1\n"))
    assert stored.documents[0]["pairs"][0]["links"] == [[0, 4, 0, 3], [5, 7, 4, 8]]


def test_tildes_stay_in_a_table_that_hunalign_did_not_write(write):
    stored = imported(write("a.tsv", "Bye ~~~ for now.\tHoşça kal.\t1\nYes.\tEvet.\t2\n"), lang="en,tr")
    assert stored.pairs[0][0] == "Bye ~~~ for now."
    assert "kept as text" in stored.notes


def test_a_column_of_times_is_not_one_of_scores(write):
    stored = imported(write("a.tsv", "en\ttr\tstart\nBye ~~~\tHoşça kal.\t1.5\n"), lang="en,tr")
    assert stored.pairs == [("Bye ~~~", "Hoşça kal.")]


def whisper_cpp(*segments):
    timed = [
        {"offsets": {"from": 1000 * n, "to": 1000 * n + 1000}} | segment for n, segment in enumerate(segments)
    ]
    return json.dumps({"systeminfo": "AVX = 1", "model": {"type": "base"}, "transcription": timed})


@pytest.mark.parametrize("name", ["a.wav.json", "a.txt"])
def test_whisper_cpp_gives_sentences_with_timings(write, name):
    texts = ["", " It snowed, so", " we le", "ft.", " [BLANK_AUDIO]", " Say [BLANK] twice."]
    stored = imported(write(name, whisper_cpp(*({"text": text} for text in texts))))
    assert stored.sentences == ["It snowed, so we left.", "Say [BLANK] twice."]
    cues = [(cue["shown"], cue["hidden"]) for cue in stored.documents[0]["cues"]]
    assert cues == [(1000, 2000), (2000, 4000), (5000, 6000)]
    assert "1 of Whisper's marks" in stored.notes


SAID = [" It snowed and", " then we", " but why?"]


def segments(*speakers):
    timed = [
        {"start": n, "end": n + 1, "text": text, "speaker": speaker}
        for n, (text, speaker) in enumerate(zip(SAID, speakers, strict=True))
    ]
    return json.dumps({"segments": timed})


def chunks():
    times = [[0, 1], [1, 2], [2, None]]
    timed = [{"timestamp": time, "text": text} for time, text in zip(times, SAID, strict=True)]
    voiced = [chunk | {"speaker": speaker} for chunk, speaker in zip(timed, "AAB", strict=True)]
    return json.dumps({"speakers": voiced, "chunks": timed, "text": "".join(SAID)})


VOICES = {
    "whisperx": segments("SPEAKER_00", None, "SPEAKER_01"),
    "numbers": segments(1, 1, 0),
    "chunks": chunks(),
    "stereo": whisper_cpp(*({"text": text, "speaker": name} for text, name in zip(SAID, "0?1", strict=True))),
    "turns": whisper_cpp(*({"text": text, "speaker_turn_next": text == SAID[1]} for text in SAID)),
    "whisperx srt": srt("[SPEAKER_00]: It snowed and", "[SPEAKER_00]: then we", "[SPEAKER_01]: but why?"),
    "stereo srt": srt("(speaker 0) It snowed and", "(speaker ?) then we", "(speaker 1) but why?"),
    "turns srt": srt("It snowed and", "then we [SPEAKER_TURN]", "but why?"),
}


@pytest.mark.parametrize("kind", VOICES)
def test_a_new_voice_begins_a_sentence(write, kind):
    stored = imported(write("a.txt", VOICES[kind]))
    assert stored.sentences == ["It snowed and then we", "but why?"]
    assert "left out" in stored.notes


def test_a_speaker_who_is_spoken_of_stays(write):
    said = "The left one (speaker 1) is broken."
    assert imported(write("a.srt", srt(said))).sentences == [said]


@pytest.mark.parametrize("segment", [{"text": 5}, {"offsets": None, "text": "Hi."}])
def test_a_damaged_segment_is_named(write, segment):
    assert "segment 2" in refusal(write("a.json", whisper_cpp({"text": " Hello."}, segment)))
