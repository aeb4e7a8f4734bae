"""Damages a sample of each input format at random, and imports it.

`python tests/fuzzing.py SECONDS [FORMAT...]` goes on for so long with each, and prints the seeds that fail.
"""

import gzip
import io
import itertools
import json
import random
import re
import sys
import time
import traceback
import zipfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import CONTRAST, RESULT, record, tok
from lexicon_fuzzing import DIMLEX, try_lexicon

import discotool
from discotool.formats.tables.sheet_writer import write_workbook
from discotool.project.file.opening import languages
from discotool.project.file.schemes import read_scheme
from discotool.project.importing.inputs import ImportRequest
from discotool.project.importing.previewing import preview

ODD = [
    *'\t\n\r"|;,#=_-.:<>&\\ \0\x0c\x85\u2028\u200b\ufeff²٣İ𠮷。',
    *("", "\n\n", "..", "|||", "-1", "0", "9" * 30, "9" * 5000, "1-2", "1.1", "a" * 300, "../../x", "\\u12"),
    *("# newdoc id = d\n", "# text = ", "Conn=I-conn", "Rejected", "-->", "99:99:99,999"),
    *("<i>", "&#0;", "sep=;\n"),
]
PAIRS = [
    ("It rained, so we left.", "Yağdı, yani gittik."),
    ('He said "but".', "Ama; dedi."),
    ("Bye now.", "Hoşça kal."),
]
CONLLU = "# text = It rained so we left .\n" + tok("It rained *so we left .", "*But +still they stayed")
STATED = CONLLU.replace("B-conn", "B-conn|ConnRow=3/1-2/3-5/1", 1).replace(
    "4\twe", "4-5\twl" + "\t_" * 8 + "\n4\twe"
)
SHARED_LETTERS = tok("It rained *so we +left .", "+But +still they stayed").replace(
    "2\trained", "2-5\trsw" + "\t_" * 8 + "\n2\trained"
)
RELS = (
    "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tdir\trel_type\torig_label\n"
    f"d\t1-2\t3-5\tIt rained\tso we left\t1<2\texplicit\t{RESULT}\n"
    f"d\t1,4-5\t7-10\tIt we left\tBut still they stayed\t1>2\timplicit\t{CONTRAST};{RESULT}\n"
)
CUES = (
    "1\n00:00:01,000 --> 00:00:02,500\n- It <i>rained</i>,\nso we\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nleft. (Applause)\n"
)
UNIT = '<tu><tuv xml:lang="en"><seg>{}<ph>x</ph></seg></tuv><tuv xml:lang="tr-TR"><seg>{}</seg></tuv></tu>\n'
UNITS = "".join(itertools.starmap(UNIT.format, PAIRS))
TMX = f'<?xml version="1.0" encoding="utf-8"?>\n<tmx><body>{UNITS}</body></tmx>'
RECORDS = [
    record("Explicit", "11..13", RESULT, "0..9", "14..16;17..21"),
    record("Implicit", "", CONTRAST, "11..21", "23..32", "Rejected"),
    record("EntRel", "", "", "11..21", "23..32"),
]
SUBTITLES = {
    "sbv": "0:00:01.000,0:00:03.000\nTranslator: Ida Lind\n\n"
    "0:00:03.000,0:00:05.000\n>> It rained,[br]so we left.\n",
    "ass": "[Script Info]\n[Events]\n"
    "Dialogue: 0,0:00:01.00,0:00:03.00,Default,Ida,0,0,0,,{\\i1}It rained,\\Nso\n"
    "Comment: 0,0:00:03.00,0:00:04.00,Default,,0,0,0,,Hm\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,A,,0,0,0,,we left.\n",
    "sub": "{1}{1}23.976\n{25}{50}{y:i}It rained,|so\n{50}{75}we left.\n",
    "smi": "<SAMI><STYLE>.EN {lang: en-US;} .TR {lang: tr;}</STYLE><BODY>\n"
    "<SYNC Start=10><P Class=EN>It<br>rained.<P Class=TR>Yağdı.\n"
    "<SYNC Start=900><P Class=EN>So&nbsp;we left.</BODY></SAMI>",
    "ttml": '<tt xmlns="urn:t" frameRate="25"><body><div begin="1s">\n'
    '<p begin="00:00:01:10" dur="20f">It <span>rained</span>,<br/>so</p>\n'
    '<p begin="3.5s" end="00:00:04.000">we left.</p></div></body></tt>',
    "json": '{"segments": [{"start": 0.5, "end": 2, "text": " It rained,"},\n'
    '{"start": 2, "end": 3, "text": "so."}]}',
    "cpp.json": '{"systeminfo": "", "transcription": [{"offsets": {"from": 0, "to": 900}, "speaker": "0",\n'
    '"text": " It rai"}, {"timestamps": {"from": "00:00:00,900", "to": "00:00:02,000"},\n'
    '"text": "ned, so [BLANK_AUDIO]", "speaker_turn_next": true},\n'
    '{"timestamp": [2.5, null], "text": " (speaker 1) we left."}]}',
    "txt": "Rain\n00:12\nIt rained,\n00:15\nso we left. [00:16]\n1:00:19\n(Applause)\n",
}
WORD = (
    '<w:document xmlns:w="urn:w"><w:body><w:p><w:r><w:t>It rained,</w:t><w:br/></w:r>'
    "<w:ins><w:r><w:t>so we left.</w:t></w:r></w:ins></w:p>"
    "<w:p><w:r><w:t>The end.</w:t></w:r></w:p></w:body></w:document>"
)
PCC = f"""<?xml version='1.0' encoding='UTF-8'?>
<?relations relSet="pdtb3"?>
<discourse><tokens><token id="1">Regen</token><token id="2">Es</token>
<token id="3">goss</token><token id="4">,</token><token id="5">wir</token><token id="6">blieben</token>
<token id="7">also</token><token id="8">daheim</token><token id="9">.</token><token id="10">Schön</token>
<token id="11">.</token></tokens><relations><relation pdtb3_sense="{RESULT}" type="explicit">
<connective_tokens><connective_token id="7" token="also"/></connective_tokens><ext_arg_tokens>
<ext_arg_token id="2" token="Es"/><ext_arg_token id="3"/><ext_arg_token id="4"/></ext_arg_tokens>
<int_arg_tokens><int_arg_token id="5"/><int_arg_token id="6"/><int_arg_token id="8" token="daheim"/>
<int_arg_token id="9"/></int_arg_tokens></relation>
<relation pdtb3_sense="Expansion.Exception.Arg2-as-except" type="implicit">
<connective_tokens><implicit_connective>kurz gesagt</implicit_connective></connective_tokens>
<ext_arg_tokens><ext_arg_token id="8"/></ext_arg_tokens>
<int_arg_tokens><int_arg_token id="10" token="Schön"/></int_arg_tokens></relation></relations></discourse>
"""


def conll16_files():
    text = ".START \n\nIt rained, so we left.\nAl didn't.\n"
    sentences = [
        [(9, 11), (12, 18), (18, 19), (20, 22), (23, 25), (26, 30), (30, 31)],
        [(32, 34), (35, 38), (38, 41), (41, 42)],
    ]
    places = [(number, index) for number, tokens in enumerate(sentences) for index in range(len(tokens))]
    addresses = [[*sentences[number][index], at, number, index] for at, (number, index) in enumerate(places)]

    def part(first, last):
        start, end = addresses[first][0], addresses[last][1]
        tokens = addresses[first : last + 1]
        return {"CharacterSpanList": [[start, end]], "RawText": text[start:end], "TokenList": tokens}

    def word(start, end):
        return [text[start:end], {"CharacterOffsetBegin": start, "CharacterOffsetEnd": end}]

    inserted = {"CharacterSpanList": [], "RawText": "in fact", "TokenList": []}
    relations = [
        {"DocID": "wsj_1", "ID": 1, "Type": "Explicit", "Sense": [RESULT]}
        | {"Arg1": part(0, 1), "Connective": part(3, 3), "Arg2": part(4, 5)},
        {"DocID": "wsj_1", "ID": 2, "Type": "Implicit", "Sense": ["Expansion.Restatement"]}
        | {"Arg1": part(4, 5), "Connective": inserted, "Arg2": part(7, 9)},
    ]
    parsed = [{"words": [word(*token) for token in tokens]} for tokens in sentences]
    return {
        "c/relations.json": "".join(json.dumps(relation) + "\n" for relation in relations),
        "c/parses.json": json.dumps({"wsj_1": {"sentences": parsed}}),
        "c/raw/wsj_1": text,
    }


CONLL16 = conll16_files()
CONLL16_OUTPUT = (
    '{"DocID": "wsj_1", "Type": "Explicit", "Sense": ["Temporal.Synchrony"], "Arg1": {"TokenList": [0, 1]}, '
    '"Arg2": {"TokenList": [4, 7, 8]}, "Connective": {"TokenList": [3]}}'
)
CONLL16_STATED = (
    '{"wsj_1": {"name": "a", "split": "dev", "sentences": [{"span": [9, 31], "status": "reviewed", '
    '"covers": "all"}, {"span": [32, 42], "status": "left out", "covers": "altlex"}], "relations": '
    '[{"DocID": "wsj_1", "Type": "AltLex", "Sense": ["Contingency"], "Arg1": {}, "Arg2": {}, "Connective": '
    '{"CharacterSpanList": [[9, 11]]}, "Discotool": {"origin": "model", "type": "AltLexC", '
    '"senses": ["Contingency.Purpose"], "sup1": [[12, 18]], "note": "Why?"}}]}}'
)


def talks(side, line, frame="{}"):
    head = '<doc docid="{0}">\n<url>u</url>\n<talkid>{0}</talkid>\n<title>R&amp;D</title>\n'
    head += "<description>On\nrain</description>\n"
    lines = "".join(line.format(number, pair[side]) for number, pair in enumerate(PAIRS))
    credits = '<translator href="h">Al</translator>\n</doc>\n'
    return frame.format("".join(head.format(talk) + lines + credits for talk in (4, 9)))


SEGMENT = '<seg id="{}"> {} </seg>\n'
SET = '<?xml version="1.0"?>\n<mteval><refset setid="a">\n{}</refset></mteval>\n'
OMEGAT = TMX.replace("<body>", '<header creationtool="OmegaT"/><body>').replace(
    "<ph>x</ph>", "&lt;f0&gt;a&lt;/f0&gt;&lt;br1/&gt;"
)
HUNALIGN = "<p>\t<p>\t0\nIt rained. ~~~ So we left.\tYağdı, gittik.\t0.8\n<p> ~~~ Bye.\t ~~~ \t-0.3\n"


def rows(separator, header=True):
    quoted = (['"{}"'.format(c.replace('"', '""')) if separator == "," else c for c in row] for row in PAIRS)
    return "\n".join(map(separator.join, [*[("en", "tr")] * header, *quoted])) + "\n"


# The files, of which the first is imported, and the import's options.
SAMPLES = {
    "text": ({"a.txt": "It rained, so we\nleft. 但是他走了：好。\n\nThe end.\n"}, {"lang": "en"}),
    "disrpt": ({"a.conllu": CONLLU}, {"lang": "en"}),
    "tok": ({"a.tok": CONLLU.replace("\n\n1\t", "\n7\t")}, {"lang": "en"}),
    "rels": ({"a.rels": RELS, "a.conllu": CONLLU}, {"lang": "en"}),
    "pdtb": (
        {
            "c/ann/a.txt": "\r\n".join(RECORDS),
            "c/raw/a.txt": "It rained, so we left.\r\nAl stayed 𠮷.\r\n",
            "c/comment/a.txt": "#Mon\nExplicit|11..13|0..9|14..16;17..21=why\\: \\u0131\n",
        },
        {"lang": "en"},
    ),
    "pcc": ({"a.xml": PCC}, {"lang": "de"}),
    "conll16": (CONLL16, {"lang": "en"}),
    "conll16-output": (CONLL16 | {"c/relations.json": CONLL16_OUTPUT}, {"lang": "en"}),
    "conll16-stated": (
        {"c/discotool.json": CONLL16_STATED} | CONLL16 | {"c/relations.json": ""},
        {"lang": "en"},
    ),
    "srt": ({"a.srt": CUES}, {"lang": "en"}),
    "vtt": ({"a.vtt": "WEBVTT\n\nNOTE x\n\n" + CUES.replace(",0", ".0").replace(",5", ".5")}, {"lang": "zh"}),
    **{f"cues-{suffix}": ({f"a.{suffix}": text}, {"lang": "en"}) for suffix, text in SUBTITLES.items()},
    "docx": ({"a.docx": {"word/document.xml": WORD, "word/footnotes.xml": WORD}}, {"lang": "en"}),
    "zip": ({"a.zip": {"a/b.srt": CUES, "c.en.txt": "It rained.", "d.pdf": "%PDF-"}}, {"lang": "en"}),
    "lines": (
        {"a.en": "It &apos;s late , so .\rGo .\nWhy ?\n", "a.tr": "Geç.\r\n__NULL__\n"},
        {"lang": "en,tr"},
    ),
    "stated": ({"a.rels": RELS, "a.conllu": STATED}, {"lang": "en"}),
    "shared-letters": ({"a.rels": RELS, "a.conllu": SHARED_LETTERS}, {"lang": "en"}),
    "tsv": ({"a.tsv": rows("\t")}, {"lang": "en,tr"}),
    "csv": ({"a.csv": rows(",")}, {"lang": "en,tr"}),
    "bars": ({"a.txt.gz": rows(" ||| ", header=False)}, {"lang": "en,tr"}),
    "xlsx": ({"a.xlsx": ""}, {"lang": "en,tr"}),
    "tmx": ({"a.tmx": TMX}, {"lang": "en,tr"}),
    "omegat": ({"a.tmx": OMEGAT}, {"lang": "en,tr"}),
    "hunalign": ({"a.txt": HUNALIGN}, {"lang": "en,tr"}),
    "hunalign-links": (
        {"a.txt": HUNALIGN, "links": "0-0\n0-0 2-1 3-1\n2-0\n"},
        {"lang": "en,tr", "links": "links"},
    ),
    "codes": ({"a.tsv": "eng_Latn\ttext_tur-Latn-TR\n" + rows("\t", header=False)}, {"lang": "en,tr"}),
    "iwslt": ({"a.en": talks(0, "{1}\n")}, {"lang": "en"}),
    "iwslt-lines": ({"a.en": talks(0, "{1}\n"), "a.tr": talks(1, "{1}\n")}, {"lang": "en,tr"}),
    "iwslt-xml": ({"a.xml": talks(0, SEGMENT, SET), "b.xml": talks(1, SEGMENT, SET)}, {"lang": "en,tr"}),
    "links": (
        {"a.tsv": rows("\t"), "links": "0-0 2p1 4-2\n0-1 2-0\n1-1\n", "documents": "a\na\nb\n"},
        {"lang": "en,tr", "links": "links", "documents": "documents"},
    ),
    "dimlex": ({"a.xml": DIMLEX}, {}),
    "options": (
        {"Options.cfg": "#### Class ####\nTemporal\n.Synchronous\n..Deep\n\n#### Conn ####\nso\n"},
        {},
    ),
}


def mutated(text, draws):
    for _ in range(draws.choice((1, 1, 2, 4))):
        parts = re.findall(draws.choice((r"(?s).", r"\w+|\W", r"[^\t|\n]+|[\t|\n]", r".*\n?")), text) or [""]
        at, other = (draws.randrange(len(parts)) for _ in range(2))
        new = draws.choice(
            (draws.choice(ODD), draws.choice(ODD) + parts[at], parts[other], parts[at] * 2, "")
        )
        text = "".join([*parts[:at], new, *parts[at + 1 : None if draws.random() < 0.95 else at]])
    return text


def damaged_workbook(draws):
    original = io.BytesIO()
    write_workbook(original, {"a": [("en", "tr"), *PAIRS]})
    data = io.BytesIO()
    with zipfile.ZipFile(original) as whole:
        victim = draws.choice([*whole.namelist(), *["xl/worksheets/sheet1.xml"] * 8])
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in whole.namelist():
                text = whole.read(name).decode()
                copy.writestr(zipfile.ZipInfo(name), mutated(text, draws) if name == victim else text)
    return data.getvalue()


def damaged_archive(files, draws):
    data, victim = io.BytesIO(), draws.choice(list(files))
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(mutated(name, draws) or name if draws.random() < 0.1 else name)
            archive.writestr(entry, mutated(text, draws) if name == victim else text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write_case(folder, kind, seed):
    draws, files = random.Random(f"{kind} {seed}"), SAMPLES[kind][0]
    victim = draws.choice([next(iter(files)), *files])
    for name, text in files.items():
        if isinstance(text, dict):
            data = damaged_archive(text, draws)
        else:
            data = (mutated(text, draws) if name == victim else text).encode()
        data = damaged_workbook(draws) if kind == "xlsx" else data
        data = gzip.compress(data, mtime=0) if name.endswith(".gz") else data
        if name == victim and data and draws.random() < 0.1:
            at = draws.randrange(len(data))
            data = data[:at] + draws.randbytes(1) + data[at + 1 :]
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    count = 2 if kind in ("lines", "iwslt-lines", "iwslt-xml") else 1
    return [folder / name.partition("/")[0] for name in list(files)[:count]]


@cache
def empty_project():
    with TemporaryDirectory() as name:
        discotool.Project(Path(name, "p"), create=True).close()
        return Path(name, "p").read_bytes()


def options_of(folder, kind):
    return {key: folder / value if key != "lang" else value for key, value in SAMPLES[kind][1].items()}


def read_case(folder, kind, seed):
    """The parser alone, which is far quicker than an import."""
    paths, options = write_case(folder, kind, seed), options_of(folder, kind)
    request = ImportRequest(paths=paths, languages=options.pop("lang", "").split(","), **options)
    try:
        if kind == "dimlex":
            return try_lexicon(paths[0])
        if kind == "options":
            return bool(read_scheme(paths[0]))
        return bool(preview(request))
    except discotool.DiscotoolError:
        return False


def try_case(folder, kind, seed):
    """Either it is refused by name and nothing lands, or the project is sound and exports."""
    if kind == "dimlex":
        return read_case(folder, kind, seed)
    paths, options = write_case(folder, kind, seed), options_of(folder, kind)
    (folder / "p.discotool").write_bytes(empty_project())
    with discotool.Project(folder / "p.discotool") as project:
        try:
            project.import_files(*paths, **options) if options else project.scheme(paths[0])
        except discotool.DiscotoolError as error:
            assert str(folder) in str(error), error
            assert project.stats()["documents"] == 0
            return False
        assert project.check()["damage"] == []
        if not (options and project.stats()["documents"]):
            return True
        for format_ in ("disrpt", "pdtb", "jsonl"):
            language = None if format_ == "jsonl" else languages(project._project)[0]
            project.export(folder / f"out-{format_}", format=format_, lang=language, subset="suggested")
        if kind.startswith(("conll16", "pcc")):
            project.export(folder / "out-conll16", format="conll16", subset="suggested")
            project.import_files(folder / "out-conll16", lang=options["lang"], force=True)
    return True


def main(seconds, kinds):
    for kind in kinds:
        end, landed, failures = time.monotonic() + seconds, 0, {}
        for seed in itertools.takewhile(lambda _, end=end: time.monotonic() < end, itertools.count()):
            with TemporaryDirectory() as name:
                try:
                    landed += (read_case if seed % 8 else try_case)(Path(name), kind, seed)
                except Exception as error:
                    place = traceback.extract_tb(error.__traceback__)[-1]
                    about = f"{seed} at {Path(place.filename).name}:{place.lineno}: {error!r:.200}"
                    failures.setdefault((place.filename, place.lineno, repr(error)[:14]), about)
        print(f"{kind}: {seed + 1} cases, {landed} read", *failures.values(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:] or SAMPLES)
