"""The keys of a scheme's senses."""

from dataclasses import asdict, replace

import pytest

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.senses import Scheme, SenseEntry, default_scheme, presets

DETAIL = "Expansion.Level-of-detail.Arg2-as-detail"
CONTRAST = "Comparison.Contrast"


def with_keys(keys):
    scheme = default_scheme()
    return scheme.with_entries(
        [replace(entry, key=keys.get(entry.sense, entry.key)) for entry in scheme.entries()]
    )


def of_senses(*senses):
    return default_scheme().with_entries([SenseEntry(sense, "", (), "") for sense in senses])


@pytest.mark.parametrize("name", presets())
def test_a_preset_has_a_key_for_each_leaf_and_the_same_as_the_others(name):
    scheme = presets()[name]
    usual = default_scheme().sense_keys
    assert set(scheme.sense_keys) == set(scheme.leaves)
    assert len({key.stroke for key in scheme.sense_keys.values()}) == len(scheme.leaves)
    assert all(usual.get(sense, key) == key for sense, key in scheme.sense_keys.items())


def test_a_merged_sense_takes_the_key_of_its_commonest_part():
    assert str(presets()["TED-MDB"].sense_keys["Expansion.Instantiation"]) == "Shift+I"


def test_a_scheme_that_was_stored_without_keys_has_the_usual_ones():
    stored = asdict(default_scheme())
    del stored["keys"]
    assert Scheme(**stored).sense_keys == default_scheme().sense_keys


def test_a_renamed_sense_keeps_its_key_and_a_new_one_gets_a_letter_of_its_name():
    entries = [
        SenseEntry("More", "", (DETAIL,), ""),
        SenseEntry("Purpose", "", (), ""),
        SenseEntry("Evidence", "", (), ""),
    ]
    keys = default_scheme().with_entries(entries).sense_keys
    assert [str(keys[entry.sense]) for entry in entries] == ["Shift+D", "Z P", "Shift+E"]


def test_senses_in_another_alphabet_get_keys_as_long_as_there_are_any():
    scheme = of_senses(*(f"关系{chr(0x4E00 + number)}" for number in range(70)))
    assert len({key.stroke for key in scheme.sense_keys.values()}) == len(scheme.sense_keys) == 60


def test_an_unedited_scheme_stays_the_same():
    assert with_keys({}) == default_scheme()


@pytest.mark.parametrize(("typed", "key"), [("shift+n", "Shift+N"), ("⇧N", "Shift+N"), (" z, 4", "Z 4")])
def test_a_key_is_read_however_it_is_written_and_moves_no_other(typed, key):
    keys = {sense: str(key) for sense, key in with_keys({CONTRAST: typed}).sense_keys.items()}
    assert keys == {sense: str(key) for sense, key in default_scheme().sense_keys.items()} | {CONTRAST: key}


@pytest.mark.parametrize("typed", ["Shift+D", "Z Shift+D"])
def test_two_senses_cannot_share_a_key(typed):
    with pytest.raises(DiscotoolError, match=f"both {CONTRAST} and {DETAIL}"):
        with_keys({CONTRAST: typed})


@pytest.mark.parametrize("typed", ["Z", "Z Z", "Ctrl+D", "Shift+4", "Z A B", "Ж"])
def test_a_key_that_some_layout_lacks_is_refused(typed):
    with pytest.raises(DiscotoolError, match=f"cannot be the key of {CONTRAST}"):
        with_keys({CONTRAST: typed})
