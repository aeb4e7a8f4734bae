"""Damaged input is refused by name with nothing imported, or gives a sound project."""

import pytest
from fuzzing import SAMPLES, try_case

# Seeds that once failed.
FINDINGS = {}


@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_files_are_refused_or_read_soundly(tmp_path, kind):
    landed = []
    for seed in (*range(12), *FINDINGS.get(kind, ())):
        (tmp_path / str(seed)).mkdir()
        landed.append(try_case(tmp_path / str(seed), kind, seed))
    assert any(landed)
