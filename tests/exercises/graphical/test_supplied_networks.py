"""Every network exercise on an instructor's BIF file."""

import json
import re
from pathlib import Path

import networkx
import numpy as np
import pyagrum
import pytest

import workings
from exercises.draw import Draw
from tests.exercises.graphical import printed
from tests.exercises.reading_back import assert_refused
from tests.exercises.support import seen, variants
from workings.authoring.showing import checked_options, find_exercises, seeded_variant

EXERCISES = [
    entry["name"]
    for entry in workings.catalogue()
    if "BIF" in entry["options"].get("network", {}).get("help", "")
]
STATES = (["<5", "Asy/Patch"], ["0-3_days", ">=7.5", "R&D_#1%"])


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A file of 37 variables with awkward states and rounded rows, and pyAgrum's copy of what it means."""
    random, theirs, blocks = np.random.default_rng(0), pyagrum.BayesNet(), []
    for i in range(37):
        name, states = f"VAR_{i}", STATES[i % 4 == 1]
        theirs.add(pyagrum.LabelizedVariable(name, "", states))
        blocks.append(f"variable {name} {{ type discrete [ {len(states)} ] {{ {', '.join(states)} }}; }}")
        parents = [f"VAR_{j}" for j in sorted({i - 2, i - 3 - i % 3}) if j >= 0]
        for parent in parents:
            theirs.addArc(parent, name)
        blocks.append(f"probability ( {' | '.join([name, ', '.join(parents)])} ) {{")
        for place in np.ndindex(*(theirs.variable(parent).domainSize() for parent in parents)):
            weights = random.integers(1, 5, len(states))
            at = {parent: theirs.variable(parent).label(j) for parent, j in zip(parents, place, strict=True)}
            theirs.cpt(name)[at] = weights / weights.sum()
            row = ", ".join(f"{p:.7f}" for p in weights / weights.sum())
            blocks.append(f"({', '.join(at.values())}) {row};" if parents else f"table {row};")
        blocks.append("}")
    path = tmp_path_factory.mktemp("networks") / "large_net.bif"
    path.write_text("\n".join(blocks))
    return str(path), theirs


@pytest.mark.parametrize("name", EXERCISES)
def test_a_drawn_question_is_small_and_its_model_answers_are_right(large, name):
    for variant in variants(name, 3, network=large[0]):
        assert len(printed.graph(variant)) <= 8
        for part in variant.shown.parts:
            assert variant.mark(part.name, part.kind.typed(part.answer)).verdict == "correct"


def test_a_drawn_querys_few_tables_give_the_whole_networks_answer(large):
    path, theirs = large
    for variant in variants("bn-query", 20, network=path):
        for part in ("posterior", "prior"):
            text = printed.prompt(variant, part)
            assert variant.value(part) == pytest.approx(
                printed.chance(printed.network(variant), text), rel=1e-12
            )
            assert variant.value(part) == pytest.approx(printed.chance(theirs, text), rel=1e-5)


def test_a_deep_query_is_exact_and_says_that_the_network_is_too_large_for_paper(large):
    path, theirs = large
    evidence = {"VAR_36": "<5", "VAR_33": ">=7.5", "VAR_4": "Asy/Patch"}
    variant = seen("bn-query", network=path, event={"VAR_30": "<5"}, evidence=evidence)
    assert variant.value("posterior") == pytest.approx(
        printed.posterior(theirs, "VAR_30", evidence)[0], rel=1e-5
    )
    assert r"large\_net.bif is too large for paper" in variant.question
    assert not variant.tables
    assert_refused(
        "variable-elimination", {"network": path, "query": "VAR_36", "evidence": {}}, "too large for paper"
    )


def test_a_deep_query_that_its_evidence_cuts_off_prints_and_stores_one_table(large):
    path, theirs = large
    evidence = {name: theirs.variable(name).label(0) for name in ("VAR_34", "VAR_33")}
    options = {"network": path, "event": {"VAR_36": "<5"}, "evidence": evidence}
    assert len(seen("bn-query", **options).tables) == 1
    (exercise,) = find_exercises("bn-query")
    stored = seeded_variant(exercise, 1, checked_options(exercise, options)).stored_givens["network"]
    assert [variable["name"] for variable in stored if variable["table"]] == ["VAR_36"]


def test_pinned_separation_has_the_whole_networks_answer(large):
    path, theirs = large
    graph = networkx.DiGraph((theirs.variable(a).name(), theirs.variable(b).name()) for a, b in theirs.arcs())
    for given in ([], ["VAR_20"], ["VAR_2", "VAR_5"]):
        variant = seen("d-separation", network=path, queries=[{"x": "VAR_0", "y": "VAR_1", "given": given}])
        assert variant.exact("query_1") == networkx.is_d_separator(graph, "VAR_0", "VAR_1", set(given))


@pytest.mark.parametrize(
    "name", ["d-separation", "undirected-separation", "active-trails", "bn-query", "numerical-independence"]
)
def test_there_are_enough_claims_for_a_multiple_choice_item(name):
    (exercise,) = find_exercises(name)
    for seed in range(10):
        claims = seeded_variant(exercise, seed, {}).givens.claims(Draw(seed))
        assert len({claim.statement for claim in claims}) == len(claims) >= 8


def test_the_guides_assignment_builds_from_its_own_folder_and_names_a_files_error(tmp_path):
    guide = (Path(__file__).parents[3] / "docs" / "networks.md").read_text("utf-8")
    (tmp_path / "set.yaml").write_text(re.search("```yaml\n(.*?)```", guide, re.DOTALL)[1])
    asia = pyagrum.fastBN("smoke->lung->either->xray;smoke->bronc->dysp<-either<-tub<-asia", "{yes|no}")
    asia.saveBIF(str(tmp_path / "asia.bif"))
    workings.build(tmp_path / "set.yaml", out=tmp_path / "out", variants=1, formats=["md"], seed=1, jobs=1)
    (sheet,) = tmp_path.glob("out/students/*/sheet.json")
    assert len(json.loads(sheet.read_text("utf-8"))["parts"]) == 10
    (tmp_path / "asia.bif").write_text("network x {\n}\nvariabel a {")
    with pytest.raises(workings.WorkingsError, match=r"set\.yaml, line 4: .*asia\.bif, line 3: .*'variabel'"):
        workings.build(tmp_path / "set.yaml", out=tmp_path / "other", variants=1, formats=["md"], jobs=1)
    assert not (tmp_path / "other").exists()


def test_awkward_states_stay_text_on_a_page_and_in_a_pdf(large, tmp_path):
    from pypdf import PdfReader

    shown = seen("bn-joint", network=large[0], assignment={"VAR_3": "<5", "VAR_1": ">=7.5"}).shown
    for suffix in ("html", "pdf"):
        shown.save(tmp_path / f"solution.{suffix}")
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "solution.pdf").pages)
    assert all(state in text.replace(" ", "") for states in STATES for state in states)
    page = (tmp_path / "solution.html").read_text("utf-8")
    assert "&lt;5" in page
    assert "<5" not in page


def test_a_whole_large_network_can_be_factorised(large):
    path, theirs = large
    variant = seen("bn-factorisation", network=path, nodes=37)
    assert variant.exact("network_parameters") == theirs.dim()
    assert [len(table) - 1 for table in variant.tables] == [13, 12, 12]


@pytest.mark.parametrize("name", ["variable-elimination", "cpt-learning"])
def test_a_network_with_no_small_tables_still_gives_a_question(name, tmp_path):
    pyagrum.initRandom(1)
    pyagrum.fastBN("A->C<-B", 3).saveBIF(str(tmp_path / "ternary.bif"))
    assert len(printed.graph(seen(name, network=str(tmp_path / "ternary.bif")))) == 3


def test_every_piece_of_a_network_gives_a_trail_as_long(tmp_path):
    star_with_a_tail = ";".join(f"H->L{i}" for i in range(12)) + ";H->A->B->C"
    pyagrum.fastBN(star_with_a_tail).saveBIF(str(tmp_path / "star.bif"))
    drawn = variants("active-trails", 5, network=str(tmp_path / "star.bif"))
    assert {len(variant.shown.parts) for variant in drawn} == {4}
