import gzip
from fractions import Fraction

import pyagrum
import pytest

from exercises.networks import bif
from exercises.networks.bif import read_bif
from workings import WorkingsError

CLEAN = """\
network weather {
}
variable Rain {
  type discrete [ 2 ] { <5, Asy/Patch };
}
variable Wind {
  type discrete [ 2 ] { 0-3_days, >=7.5 };
}
variable Late {
  type discrete [ 2 ] { yes, no };
}
probability ( Rain ) {
  table 0.1, 0.9;
}
probability ( Wind ) {
  table 0.25, 0.75;
}
probability ( Late | Rain, Wind ) {
  (<5, 0-3_days) 0.2, 0.8;
  (Asy/Patch, 0-3_days) 0.4, 0.6;
  (<5, >=7.5) 0.3, 0.7;
  (Asy/Patch, >=7.5) 0.5, 0.5;
}
"""
ROWS = CLEAN[CLEAN.index("  (<5, 0-3") : -2]


@pytest.fixture
def read(tmp_path):
    def read(content, name="net.bif"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_bif(tmp_path / name)

    return read


def test_rows_are_found_by_their_states_and_are_exact(read):
    late = read(CLEAN).rows("Late")
    assert [(at, str(row[0])) for at, row in late.items()] == [
        (("<5", "0-3_days"), "1/5"),
        (("<5", ">=7.5"), "3/10"),
        (("Asy/Patch", "0-3_days"), "2/5"),
        (("Asy/Patch", ">=7.5"), "1/2"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.replace("\n", " ").replace(",", " ").replace("|", ""),
        CLEAN.replace("Rain", '"Rain"').replace(";\n", "; // variable {\n") + "/* probability (\n */",
        CLEAN.replace("weather {", 'weather { property "a; }";').replace("};", "};\nproperty at = (1, 2) ;"),
        CLEAN.replace(ROWS, "table 0.2 0.3 0.4 0.5 0.8 0.7 0.6 0.5;"),
        CLEAN.replace("(<5, >=7.5)", "default").replace("0.25", "2.5e-01"),
    ],
)
def test_other_ways_to_write_a_file_give_the_same_network(read, content):
    assert read(content) == read(CLEAN)


def test_names_with_spaces_need_no_quotation_marks_as_pgmpy_writes_none(read):
    def renamed(quote):
        text = CLEAN
        for old, new in {
            "Rain": "Rain so far",
            "Late": "Late bus",
            "<5": "under 5",
            "yes": "no doubt",
        }.items():
            text = text.replace(old, f"{quote}{new}{quote}")
        return read(text)

    assert renamed("") == renamed('"')
    assert renamed("").named["Late bus"].states == ("no doubt", "no")


@pytest.mark.parametrize("written", ["0.6 0.27 0.11", "0.6 0.2 0.1", "0.612 0.27 0.11", "0.01 " * 199])
def test_a_gap_that_rounding_cannot_explain_or_no_entry_can_take_up_is_refused(written):
    with pytest.raises(ValueError, match="sum to"):
        bif.unrounded(written.split())


def test_a_compressed_file_is_read_within_the_same_limit(read, monkeypatch):
    assert read(gzip.compress(CLEAN.encode()), "net.bif.gz") == read(CLEAN)
    with pytest.raises(WorkingsError, match="cannot be read"):
        read(CLEAN, "plain.bif.gz")
    monkeypatch.setattr(bif, "LARGEST_FILE", 300)
    with pytest.raises(WorkingsError, match="too large"):
        read(gzip.compress(CLEAN.encode()), "net.bif.gz")


def test_pyagrums_file_gives_pyagrums_tables(tmp_path):
    pyagrum.initRandom(1)
    theirs = pyagrum.randomBN(n=8, domain_size=3)
    theirs.saveBIF(str(tmp_path / "net.bif"))
    network = read_bif(tmp_path / "net.bif")
    assert set(network.named) == theirs.names()
    for variable in network.variables:
        for states, row in network.rows(variable.name).items():
            expected = theirs.cpt(variable.name)[dict(zip(variable.parents, states, strict=True))]
            assert list(map(float, row)) == pytest.approx(list(expected), abs=1e-12)
            assert sum(row) == 1


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("0.3333333 0.3333333 0.3333333", "1/3 1/3 1/3"),
        ("0.33 0.33 0.33", "1/3 1/3 1/3"),
        ("0.1667 0.1667 0.6667", "1/6 1/6 2/3"),
        ("0.33 0.33 0.34", "0.33 0.33 0.34"),
        ("0.61 0.27 0.11", "0.62 0.27 0.11"),
        ("0.14 0.29 0.29 0.29", "0.14 0.28 0.29 0.29"),
        ("0.1234 0.8765", "0.1234 0.8766"),
        ("0.0000001 0.9999998 0", "0.0000001 0.9999999 0"),
        ("0.0000001 1.0", "0.0000001 0.9999999"),
    ],
)
def test_a_rounded_row_is_made_to_sum_to_one(written, meant):
    assert bif.unrounded(written.split()) == list(map(Fraction, meant.split()))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.4, 0.6", "0.5, 0.49", "line 20: the probabilities of Late sum to 0.99, not 1"),
        ("0.4, 0.6", "0.3, 0.6", "line 20: .* sum to 0.9"),
        ("0.4, 0.6", "-0.4, 1.4", "line 20: .* negative"),
        ("0.4, 0.6", "0,4, 0,6", "line 20: Late needs 2 probabilities here, not 4"),
        ("0.4, 0.6", "0.4, O.6", "line 20: expected a probability .* found 'O.6'"),
        ("0.4, 0.6;", "0.4, 0.6", "line 20: a ';' is missing"),
        (
            "(Asy/Patch, 0-3",
            "(Asy/Pach, 0-3",
            "line 20: Rain has no state 'Asy/Pach'. Did you mean 'Asy/Patch'",
        ),
        ("(Asy/Patch, 0-3_days)", "(Asy/Patch)", "line 20: a row needs one state for each parent"),
        ("(Asy/Patch, 0-3", "(<5, 0-3", "line 20: this row of Late was already given"),
        ("  (<5, >=7.5) 0.3, 0.7;\n", "", r"line 18: Late has no row for \(<5, >=7.5\)"),
        ("| Rain", "| Rian", "line 18: there is no variable 'Rian'. Did you mean 'Rain'"),
        ("( Rain )", "( Rain | Late )", "line 1[28]: the edges form a cycle"),
        ("( Wind )", "( Rain )", "line 15: Rain already has a probability block, on line 12"),
        ("probability ( Wind ) {\n  table 0.25, 0.75;\n}", "", "line 6: Wind has no probability block"),
        ("variable Wind", "variable Rain", "line 6: Rain was already declared on line 3"),
        ("variable Wind", 'variable "a,b"', "line 6: 'a,b' cannot name a variable"),
        ("yes, no", "yes, no, maybe", "line 10: Late is said to have 2 states but lists 3"),
        ("yes, no", "yes, yes", "line 10: Late lists a state twice"),
        ("yes, no", '"yes, no', "line 10: a quotation mark .* never closed"),
        ("0.5, 0.5;\n}\n", "0.5, 0.5;\n", "line 22: .* the end of the file"),
        (CLEAN, "", "line 1: expected 'network'"),
        (CLEAN, '<?xml version="1.0"?>', "line 1: this is XML"),
    ],
)
def test_an_error_names_the_file_and_line(read, old, new, message):
    with pytest.raises(WorkingsError, match=rf"net\.bif, {message}"):
        read(CLEAN.replace(old, new))


def test_a_default_row_cannot_unfold_into_a_huge_table(read):
    names = [f"V{i}" for i in range(40)]
    text = "".join(f"variable {name} {{ type discrete [2] {{ a, b }}; }}" for name in names)
    text += "".join(f"probability ({name}) {{ table 1 0; }}" for name in names[1:])
    with pytest.raises(WorkingsError, match="at most 1,000,000 entries"):
        read(text + f"probability ({' '.join(names)}) {{ default 1 0; }}")
