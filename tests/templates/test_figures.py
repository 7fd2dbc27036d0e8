import math
import pickle
import random
from fractions import Fraction
from itertools import combinations, product
from xml.etree import ElementTree

import pytest
import sympy

from grader.errors import AuthorError
from templates.figures import FIGURES
from templates.figures.lettering import lettering
from templates.figures.shapes import SHADE, Box, Inscription, Line, Polygon, overlap
from tests.templates.sample_sheet import PICTURES

graph, tree, layers, plot = (FIGURES[name] for name in ("graph", "tree", "layers", "plot"))


def of(figure, kind):
    return [shape for shape in figure.shapes if isinstance(shape, kind)]


def nodes(figure):
    names = {label.at: label.text.plain for label in of(figure, Inscription)}
    return {names[box.centre]: box for box in of(figure, Box)}


def crowded(shapes):
    return any(overlap(a.extent(), b.extent()) for a, b in combinations(shapes, 2))


@pytest.mark.parametrize("seed", range(20))
def test_the_arrows_read_off_a_picture_are_the_edges_given(seed):
    rng = random.Random(seed)
    names = ["A", "X1", "Burglary", "T′", "node", "wet grass", '"; x']
    edges = {pair for pair in combinations(names, 2) if rng.random() < 0.35}
    figure = graph(sorted(edges), nodes=names, direction=rng.choice(["down", "right"]))
    boxes = nodes(figure)

    def touched(point):
        (name,) = (name for name, box in boxes.items() if box.covers(point, 2))
        return name

    arrows = list(zip(of(figure, Line), of(figure, Polygon), strict=True))
    assert {(touched(line.points[0]), touched(head.points[0])) for line, head in arrows} == edges
    assert not any(box.covers(head.points[0]) for _, head in arrows for box in boxes.values())
    assert not crowded(boxes.values())


def test_an_undirected_graph_has_no_arrows_and_takes_an_edge_label_either_way_round():
    figure = graph([("A", "B")], directed=False, edge_labels={("B", "A"): sympy.Rational(-1, 2)})
    assert not of(figure, Polygon)
    assert figure.alt == "An undirected graph with nodes A, B. Edges: A with B (−0.5)."


def test_shading_and_other_names_are_drawn_and_described():
    figure = graph([("a", "b")], shaded=["b"], labels={"b": "Rain"})
    assert [name for name, box in nodes(figure).items() if box.fill == SHADE] == ["Rain"]
    assert figure.alt.endswith("Arrows: a to Rain. Shaded: Rain.")


@pytest.mark.parametrize(
    ("name", "runs"),
    [
        ("X1", ["*X*", "_1"]),
        ("x₁₂", ["*x*", "_12"]),
        ("T'", ["*T*", "′"]),
        (r"$\sigma$", ["*σ*"]),
        ("w_{12}^{(2)}", ["*w*", "_12", "^(2)"]),
        ("Wet_grass", ["Wet_grass"]),
        ("Has a job", ["Has a job"]),
        ("John's", ["John's"]),
        ("X-ray", ["X-ray"]),
        (sympy.Rational(-5, 2), ["−2.5"]),
        (sympy.Integer(100), ["100"]),
        (sympy.sqrt(2), ["√2"]),
    ],
)
def test_variables_are_italic_and_words_are_not(name, runs):
    marks = {"base": "", "sub": "_", "super": "^"}
    assert [marks[r.level] + (f"*{r.text}*" if r.italic else r.text) for r in lettering(name).runs] == runs


@pytest.mark.parametrize("seed", range(20))
def test_nothing_in_a_tree_overlaps(seed):
    rng = random.Random(seed)

    def grown(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(["+", "Do not play"])
        values = rng.sample(["0", "1", "Overcast", "very strong"], rng.randint(2, 3))
        return rng.choice(["A", "Temperature"]), {value: grown(depth - 1) for value in values}

    assert not crowded(of(figure := tree(grown(3)), Box))
    assert not crowded(of(figure, Inscription))


def test_a_tree_keeps_its_branches_in_order_and_is_described_by_its_rules():
    figure = tree(("B", {1: "yes", 0: ("A", {0: "no", 1: "maybe"})}))
    assert nodes(figure)["yes"].centre[0] < nodes(figure)["A"].centre[0]
    assert "If B is 0 and A is 1: maybe" in figure.alt


@pytest.mark.parametrize(("inputs", "hidden"), list(product([2, 3], [2, 3])))
def test_a_weight_lies_on_its_own_edge_and_clear_of_the_others(inputs, hidden):
    left, right = [f"x{i}" for i in range(inputs)], [f"h{i}" for i in range(hidden)]
    weights = {pair: Fraction(-11 - i, 100) for i, pair in enumerate(product(left, right))}
    figure = layers([left, right], weights, dict.fromkeys(right, 1))
    places = {label.text.plain: label.at for label in of(figure, Inscription)}

    def distance(point, pair):
        (x1, y1), (x2, y2) = ends = [places[name] for name in pair]
        return abs((x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)) / math.dist(*ends)

    for pair, weight in weights.items():
        spot = places[lettering(weight).plain]
        assert [other for other in weights if distance(spot, other) < 7] == [pair]
    assert not crowded(of(figure, Inscription))


def test_ticks_too_close_for_a_label_each_are_labelled_at_intervals():
    ticks = range(-3, 30)
    figure = plot({"": [(0, 0), (29, 29)]}, x_ticks=ticks, y_ticks=ticks, width=150, height=80)
    assert len(of(figure, Inscription)) > 6 and not crowded(of(figure, Inscription))


def test_a_plotted_point_is_where_the_ticks_say_and_a_line_stops_at_the_frame():
    figure = plot({"": [(3, 20)]}, {"": [(-99, -990), (99, 990)]}, x_range=(1, 5), y_range=(10, 30))
    ticks = {label.text.plain: label.at for label in of(figure, Inscription)}
    assert of(figure, Box)[0].centre == pytest.approx((ticks["3"][0], ticks["20"][1]))
    start, end = of(figure, Line)[-1].points
    assert (*start, *end) == pytest.approx((0, 0, ticks["3"][0], ticks["30"][1]), abs=0.1)


def test_series_differ_without_colour():
    figure = plot({name: [(1, 1)] for name in "abcd"}, {name: [(0, 0), (2, 2)] for name in "efg"})
    assert (
        len({shape for shape in figure.shapes if isinstance(shape, Box | Polygon)}) == 8
    )  # With the legend.
    assert len({line.dash for line in of(figure, Line) if line.width > 1}) == 3


@pytest.mark.parametrize("figure", PICTURES)
def test_a_figure_is_well_formed_svg_and_survives_pickling(figure):
    assert ElementTree.fromstring(figure.svg())[0].text == figure.alt
    assert pickle.loads(pickle.dumps(figure)).name == figure.name
    assert [other.name for other in PICTURES].count(figure.name) == 1


@pytest.mark.parametrize(
    "draw",
    [
        lambda: graph([]),
        plot,
        lambda: layers([["x"]], {("x", "y"): 1}),
        lambda: graph(["ab"], direction="up"),
    ],
)
def test_a_figure_that_makes_no_sense_is_the_authors_error(draw):
    with pytest.raises(AuthorError):
        draw()
