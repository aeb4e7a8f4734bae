"""Damaged input is refused by name with nothing imported, or gives a sound project."""

import pytest
from fuzzing import SAMPLES, try_case

# Seeds that once failed.
FINDINGS = {"tok": [2192], "vtt": [19], "xlsx": [53, 66]}
# Most damage spoils these, so it takes more cases for one to be read.
STRICT = "xlsx", "cues-json", "cues-cpp.json", "iwslt-xml", "pcc", "conll16-stated"


@pytest.mark.slow
@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files_are_refused_or_read_soundly(tmp_path, kind):
    landed = []
    for seed in (*range(24 if kind in STRICT else 12), *FINDINGS.get(kind, ())):
        (tmp_path / str(seed)).mkdir()
        landed.append(try_case(tmp_path / str(seed), kind, seed))
    assert any(landed)


@pytest.mark.parametrize("digits", [30, 5000])
@pytest.mark.parametrize(("kind", "number"), [("pdtb", "..13"), ("rels", "-5\t"), ("links", "4-2")])
def test_a_huge_number_is_refused_with_its_line(run, write, kind, number, digits):
    files, options = SAMPLES[kind]
    for name, text in files.items():
        write(name, text.replace(number, number[:2] + "9" * digits + number[2:], 1))
    flags = (part for key, value in options.items() for part in (f"--{key}", value))
    outcome = run("import", "p.discotool", next(iter(files)).partition("/")[0], *flags)
    assert (outcome.status, ", line " in outcome.err) == (1, True)
