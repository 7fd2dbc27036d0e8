"""Code that is right on a student's own computer is marked, or waits for a person."""

import json
import subprocess
import sys

import pytest

from tests.exercises.functions.submissions import outcomes
from tests.grader.sandbox.support import DOUBLE, attempt

RIGHT_ELSEWHERE = [
    "try:\n    import pandas\n    import numpy as np\nexcept ImportError:\n    pass\n"
    "def double(x): return np.multiply(2, x)",
    "def double(x):\n    import matplotlib.pyplot as plt\n    return 2 * x",
    "import matplotlib.pyplot as plt\ndef double(x):\n    plt.plot([x])\n    plt.show()\n    return 2 * x",
    "import pandas as pd\ndef double(x): return x.sum() if isinstance(x, pd.Series) else 2 * x",
    "try:\n    from scipy import twice\nexcept ImportError:\n    def twice(x): return 2 * x\n"
    "def double(x): return twice(x)",
    "import numpy as np\ndef double(x): return min(np.Inf, np.product([2, np.float_(x)]))",
    "from numpy import NaN, infty\ndef double(x): return 2 * x if x < infty else NaN",
    "FACTOR = 2\ndef double(x): return FACTOR * x\nFACTOR = 10\nprint(double(1))",
    "BY = {'n': 2}\ndef double(x): return BY['n'] * x\nBY['n'] = 3",
    "def scale(x): return 2 * x\ndef double(x): return scale(x)\ndef scale(x): return 3 * x",
    "FACTOR = 3\ndef double(x): return FACTOR * x\nFACTOR = 2",
    "FACTOR = 2\ndef double(x):\n    import seaborn\n    return FACTOR * x\nFACTOR = 10",
]
IN_DOUBT = [
    "from scipy.linalg import det\ndef double(x): return det([[2, 0], [0, x]])",
    "from tqdm import tqdm\ndef double(x): return sum(x for _ in tqdm(range(2)))",
    "from numba import njit\n@njit\ndef double(x): return 2 * x",
    "from utils import twice\ndef double(x): return twice(x)",
    "from utils import *\ndef double(x): return twice(x)",
    "from .utils import twice\ndef double(x): return twice(x)",
    "%run utils.py\ndef double(x): return twice(x)",
    "import math\ndef double(x): return math.of_a_later_python(2, x)",
    "import numpy as np\ndef double(x): return np.asfarray(2 * x)",
    "import numpy as np\ndef double(x): return np.array([-x, x]).ptp() * np.sign(x)",
    "import numpy as np\ndef double(x): return np.sum([x, x], of_a_later_numpy=True)",
    "TWO = int(open('two.txt').read())\ndef double(x): return TWO * x",
    "def double(x): return int(open('two.txt').read()) * x",
]
NEWER_SYNTAX = [
    'def double(x):\n    print(f"{ {"x": x}["x"] }")\n    return 2 * x',
    "def twice[T](x: T): return 2 * x\ndef double(x): return twice(x)",
    "def double(x):\n    note = t'{x}'\n    return 2 * x",
]


@pytest.mark.parametrize("source", RIGHT_ELSEWHERE)
def test_what_only_differs_from_our_computer_earns_full_marks(source):
    assert outcomes(source, [DOUBLE])[0].verdict == "correct"


@pytest.mark.parametrize("source", IN_DOUBT)
def test_what_needs_something_that_we_lack_waits_for_a_person(source):
    (outcome,) = outcomes(source, [DOUBLE])
    assert outcome.waits and "other versions, packages or files" in outcome.message


@pytest.mark.parametrize("source", NEWER_SYNTAX)
def test_a_later_pythons_syntax_is_never_a_final_zero(source):
    assert outcomes(source, [DOUBLE])[0].verdict in ("correct", "unreadable")


def test_an_array_that_an_earlier_numpy_took_for_a_number_is_never_a_final_zero():
    for action in ("float(np.ones(1))", "np.zeros(2)[0] = np.ones(1)"):
        assert attempt(f"import numpy as np\n{action}").verdict in ("correct", "unreadable")


def test_a_missing_package_does_not_hide_the_true_bug():
    (outcome,) = outcomes("def double(x):\n    import pandas\n    return 2 * abs(x)", [DOUBLE])
    assert (outcome.verdict, outcome.credit) == ("partial", 0.5)
    assert outcome.message == "With a negative number, `double` returned a wrong value."


def test_a_later_cell_that_changes_a_constant_costs_nothing():
    cells = ["FACTOR = 2", "def double(x):\n    return FACTOR * x", "for FACTOR in (3, 4):\n    double(1)"]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    assert outcomes(notebook.encode(), [DOUBLE], file_name="work.ipynb")[0].verdict == "correct"


def test_examples_can_be_run_with_no_other_process_and_no_psutil(tmp_path):
    (tmp_path / "functions.py").write_text("print('hello')\ndef double(x): return 3 * x")
    script = f"""
import sys, pathlib
sys.modules["psutil"] = None
from grader.marking.functions import check_functions
from grader.records.key import PublicPart
from grader.sandbox.in_process import InProcess
part = PublicPart.model_validate_json({DOUBLE.public().model_dump_json()!r})
print(check_functions(pathlib.Path({str(tmp_path)!r}, "functions.py"), [part], InProcess())[0].message)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout == "`double(1)` should give `2`, but it returned `3`.\n", printed.stderr
