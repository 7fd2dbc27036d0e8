"""Reading matrices and polynomials back from a printed question, and checking refusals."""

import re

import numpy as np
import pytest
from sympy.parsing.sympy_parser import parse_expr

import workings


def matrices(text):
    bodies = re.findall(r"\\begin\{bmatrix\}(.*?)\\end\{bmatrix\}", text)
    return [np.array([row.split("&") for row in body.split(r"\\")], dtype=float) for body in bodies]


def polynomial(latex):
    return parse_expr(re.sub(r"\^\{(\d)\}", r"**\1", latex), transformations="all")


def assert_refused(name, options, reason):
    with pytest.raises(workings.WorkingsError, match=reason):
        workings.show(name, seed=1, options=options)
