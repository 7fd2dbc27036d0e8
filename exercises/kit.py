"""All that a built-in exercise may import, beside `solutions`. An instructor has the same from `workings`."""

from exercises import networks, printing
from exercises.draw import Draw, Redraw, require
from exercises.exercise import exercise, exercise_base
from exercises.functions.cases import AnyOf, AnyOrder, Instance, exposing
from exercises.functions.exercise import FunctionExercise
from exercises.givens.declaring import given, option, size
from exercises.givens.drafting import already_set, bound_work, draw_story, pinned, prefer
from exercises.parts.basic import (
    Choice,
    Claim,
    Distribution,
    Expression,
    Integer,
    Matrix,
    Mistake,
    Number,
    Probability,
    Set,
    Shape,
    Solution,
    Steps,
    Text,
    Vector,
    YesNo,
    following,
    numbered,
)
from exercises.parts.carrying import Flags, indicator, largest, ranks, smallest, when
from exercises.parts.graphs import Factorisation, Independence, Order
from exercises.parts.number_set import NumberSet
from exercises.parts.tree import Tree
from exercises.parts.weights import Separation, Weights
from exercises.values import (
    Bit,
    Border,
    Chance,
    Exact,
    Grid,
    Label,
    OneOrMore,
    Positive,
    Shares,
    Sides,
    square,
)
from grader.errors import suggest
from solutions.errors import Refused

__all__ = [
    "AnyOf",
    "AnyOrder",
    "Bit",
    "Border",
    "Chance",
    "Choice",
    "Claim",
    "Distribution",
    "Draw",
    "Exact",
    "Expression",
    "Factorisation",
    "Flags",
    "FunctionExercise",
    "Grid",
    "Independence",
    "Instance",
    "Integer",
    "Label",
    "Matrix",
    "Mistake",
    "Number",
    "NumberSet",
    "OneOrMore",
    "Order",
    "Positive",
    "Probability",
    "Redraw",
    "Refused",
    "Separation",
    "Set",
    "Shape",
    "Shares",
    "Sides",
    "Solution",
    "Steps",
    "Text",
    "Tree",
    "Vector",
    "Weights",
    "YesNo",
    "already_set",
    "bound_work",
    "draw_story",
    "exercise",
    "exercise_base",
    "exposing",
    "following",
    "given",
    "indicator",
    "largest",
    "networks",
    "numbered",
    "option",
    "pinned",
    "prefer",
    "printing",
    "ranks",
    "require",
    "size",
    "smallest",
    "square",
    "suggest",
    "when",
]
