"""Code that goes wrong costs only the function that it is in, and the student is told what happened."""

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from grader.marking.functions import check_functions, mark_functions
from grader.sandbox import launchers, runner
from grader.sandbox.runner import Runner
from tests.exercises.functions.submissions import RUNNER, outcomes
from tests.grader.sandbox.support import DOUBLE, HIDDEN, RIGHT, TRIPLE, attempt, double_that_first, times

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")

MISHAPS = {
    "endless loop": ("while True: pass", "ran out of time"),
    "endless loop in C": ("sum(range(10**15))", "ran out of time"),
    "sleep": ("import time; time.sleep(60)", "waiting or sleeping"),
    "sys.exit": ("sys.exit(0)", "`sys.exit` or `exit` at line 3"),
    "exit": ("exit()", "`sys.exit` or `exit` at line 3"),
    "os._exit": ("os._exit(0)", "made Python exit"),
    "input": ("input('x? ')", "`input()` at line 3"),
    "crash": ("import ctypes; ctypes.string_at(1)", "crashed the Python interpreter"),
    "printing": ("while True: print('x' * 1000)", "printed too much"),
    "recursion": ("return double(x)", "RecursionError at line 3"),
    "huge result": ("return range(10**9)", "far too large"),
}


def server_of(unstarted):
    others = psutil.Process().children()
    unstarted.start()
    (server,) = set(psutil.Process().children()) - set(others)
    return server


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_costs_that_function_alone(mishap):
    action, said = MISHAPS[mishap]
    harmed, other = outcomes(double_that_first(action), [DOUBLE, TRIPLE])
    assert (harmed.verdict, other.verdict) == ("incorrect", "correct")
    assert said in harmed.message


@pytest.mark.parametrize(
    ("action", "said"),
    [
        ("hoard = []\nwhile True: hoard.append(b'x' * 10**7)", "ran out of memory (the limit is 64 MB)"),
        (
            "import threading, time\nthreading.stack_size(2**18)\n"
            "for _ in range(100): threading.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
            "too many threads",
        ),
        ("for name in range(10**9): open(str(name), 'w').close()", "wrote too much to files"),
        ("open('big', 'wb').write(bytes(2 * 10**7))", "File too large"),
    ],
)
def test_memory_threads_and_files_are_limited(action, said):
    outcome = attempt(action, megabytes=64)
    assert outcome.credit == 0 and said in outcome.message


@pytest.mark.parametrize("mishap", [name for name in MISHAPS if name not in ("recursion", "huge result")])
def test_a_mishap_outside_the_functions_costs_nothing(mishap):
    source = f"import os, sys\nTWO = 2\n{MISHAPS[mishap][0]}\n{RIGHT.replace('2 *', 'TWO *')}"
    assert [outcome.credit for outcome in outcomes(source, [DOUBLE, TRIPLE])] == [1, 1]


def test_trying_out_an_endless_function_at_the_top_level_does_not_cost_the_others():
    source = double_that_first("while True: pass") + "".join(f"result = double({n})\n" for n in range(20))
    endless, other = outcomes(source, [DOUBLE, TRIPLE])
    assert (endless.credit, other.credit) == (0, 1)
    assert "Outside the functions, line 8 (`result = double(0)`) ran out of time" in endless.message


def test_an_endless_loop_on_one_kind_of_input_keeps_the_marks_for_the_others():
    (outcome,) = outcomes(double_that_first("while x < 0: pass"), [DOUBLE])
    assert outcome.credit == 0.5
    assert outcome.message.startswith("With a negative number, `double` ran out of time")


def test_the_limits_are_for_each_call_and_not_for_all_together():
    slow = "import time\nend = time.process_time() + 0.12\nwhile time.process_time() < end: pass"
    assert attempt(slow, seconds=0.25).credit == attempt("print('x' * 600_000)").credit == 1


def test_some_printing_is_fine():
    assert (
        attempt("print('x' * 10**5, file=sys.stderr); print('é', flush=True); os.write(1, b'x')").credit == 1
    )


@pytest.mark.parametrize(
    "stray",
    [
        "1 / 0",
        "import pandas",
        "print 'hello'",
        "  indented = 1",
        "values = [1, 2,",
        "text = 'unclosed",
        "return 3",
        "assert double(1) == 3",
        "double = double(4)",
        "%matplotlib inline",
        "def double(x):\n    raise NotImplementedError",
        "def other(:\n    pass",
        "if __name__ == '__main__':\n    while True: pass",
    ],
)
def test_a_stray_line_does_not_cost_the_functions_that_are_defined(stray):
    for source in (f"{stray}\n{RIGHT}", f"{RIGHT}x = 0\n{stray}\n"):
        assert [outcome.credit for outcome in outcomes(source, [DOUBLE, TRIPLE])] == [1, 1]


@pytest.mark.parametrize(
    "scratch",
    [
        "sum = 0\nfor x in [1, 2]: sum += x",
        "twice = twice(3)",
        "def twice(x):\n    raise NotImplementedError",
        "from operator import neg as double",
    ],
)
def test_a_scratch_line_that_reuses_a_name_does_not_cost_the_function_that_calls_it(scratch):
    source = f"def twice(x): return sum([x, x])\ndef double(x): return twice(x)\n{scratch}\n"
    assert outcomes(source, [DOUBLE])[0].credit == 1


def test_a_constant_may_have_a_builtins_name():
    assert outcomes("max = 2\ndef double(x): return max * x", [DOUBLE])[0].credit == 1


def test_a_forgotten_breakpoint_costs_nothing():
    assert attempt("breakpoint()").credit == 1


@pytest.mark.parametrize(
    "written", ["def Double(x): return 2 * x", "class Mine:\n    def double(x): return 2 * x"]
)
def test_work_beside_an_untouched_stub_goes_to_review(written):
    source = f"def double(x):\n    raise NotImplementedError\n{written}"
    assert outcomes(source, [DOUBLE])[0].verdict == "unreadable"


def test_the_failed_line_that_matters_is_told_among_many_that_do_not():
    source = "import a1\nimport a2\nimport a3\nimport absent\ndef double(x): return absent.twice(x)"
    assert "No module named 'absent'" in outcomes(source, [DOUBLE])[0].message


@pytest.mark.parametrize(("factor", "is_close"), [(2.001, True), (2.1, False)])
def test_a_rounded_result_is_told_that_it_is_close(factor, is_close):
    halve = times("halve", 0.5)
    (outcome,) = outcomes(f"def halve(x): return x / {factor}", [halve])
    assert (outcome.credit, "not close enough" in outcome.message) == (0, is_close)


def test_a_failed_import_does_not_take_the_others_on_its_line():
    source = "import pandas, numpy as np\ndef double(x: pandas.Series): return np.multiply(2, x)"
    assert outcomes(source, [DOUBLE])[0].credit == 1


def test_a_function_is_told_of_the_failed_line_that_it_relied_on():
    (outcome,) = outcomes("TWO = 2 / 0\ndef double(x): return TWO * x", [DOUBLE])
    assert "name 'TWO' is not defined" in outcome.message
    assert "ZeroDivisionError at line 1" in outcome.message


@pytest.mark.parametrize("line", ["if x = 1: pass", "y = (1,", "  y = 1", "break", "y = “2”"])
def test_a_syntax_error_names_its_line_and_spares_the_other_functions(line):
    broken, other = outcomes(double_that_first(f"y = 0\n{line}"), [DOUBLE, TRIPLE])
    assert (broken.verdict, other.verdict) == ("incorrect", "correct")
    assert f"syntax error in line 4 (`{line.strip()}`)" in broken.message


def test_an_exception_is_given_with_the_students_own_line():
    outcome = attempt("import statistics\nif x < 0: statistics.mean([1 / (x - x)])")
    assert outcome.message == (
        "With a negative number, `double` raised ZeroDivisionError at line 4 "
        "(`if x < 0: statistics.mean([1 / (x - x)])`): division by zero."
    )


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(x)",
        "raise type(f'Error{abs(x)}', (Exception,), {})()",
        "return -x",
        "{}[x]",
        "exec(f'v{abs(x)}')",
        "exec(compile('1 / 0', f'<cell {abs(x)}>', 'exec'))",
        "print(x); sys.exit(x)",
    ],
)
def test_only_the_revealed_feedback_gives_a_hidden_case_away(leak):
    outcome = attempt(f"if abs(x) > 10: {leak}")
    assert outcome.credit == 0
    assert str(HIDDEN) not in outcome.model_dump_json(exclude={"revealed"})
    assert outcome.revealed.startswith(f"`double({HIDDEN})` should give `{2 * HIDDEN}`")


def test_the_smallest_failing_case_is_the_one_revealed():
    assert attempt("x = abs(x)").revealed == "`double(-3)` should give `-6`, but it returned `6`."


def test_a_function_that_is_absent_is_blank_and_one_that_is_misnamed_goes_to_a_person():
    assert mark_functions(None, [DOUBLE], RUNNER)[0].verdict == "blank"
    assert outcomes("def triple(x): return 3 * x", [DOUBLE, TRIPLE])[0].verdict == "blank"
    (misnamed,) = outcomes("def Double(x): return 2 * x", [DOUBLE])
    assert misnamed.verdict == "unreadable" and "`Double`, but the function must be" in misnamed.message
    (nested,) = outcomes("class Solution:\n    def double(x): return 2 * x", [DOUBLE])
    assert nested.verdict == "unreadable" and "top level" in nested.message


def test_a_damaged_part_costs_the_student_nothing():
    (outcome,) = outcomes(RIGHT, [DOUBLE.but(answer={"cases": []})])
    assert outcome.verdict == "unmarked" and "damaged" in outcome.fault


@on_linux
def test_a_busy_machine_does_not_turn_a_right_answer_into_a_time_out():
    core = min(os.sched_getaffinity(0))
    works = "import time\nwhile x == 2 and time.process_time() < 0.15: pass"
    with ExitStack() as stack:
        starved = stack.enter_context(Runner())
        os.sched_setaffinity(server_of(starved).pid, [core])
        # With a seventh of a core, the call takes four times its limit by the clock.
        for _ in range(6):
            hog = subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
            stack.callback(stack.enter_context(hog).kill)
            os.sched_setaffinity(hog.pid, [core])
        assert attempt(works, starved, seconds=0.25).verdict == "correct"


@on_linux
def test_the_class_is_still_marked_after_the_server_is_killed():
    with Runner() as own:
        server_of(own).kill()
        assert outcomes(RIGHT, [DOUBLE], own)[0].verdict == "correct"


def test_a_process_that_is_killed_from_outside_costs_the_student_nothing():
    assert attempt("os.kill(os.getpid(), 9)", Runner(confined=False)).verdict == "unmarked"


@on_linux
def test_unconfined_code_that_leaves_a_process_behind_does_not_hold_up_the_class():
    leaves = "import time\nif os.fork(): os._exit(0)\ntime.sleep(60)"
    assert attempt(leaves, Runner(confined=False), seconds=0.1).verdict == "incorrect"


def test_a_runner_can_be_sent_to_a_worker_after_it_has_started():
    RUNNER.start()
    with pickle.loads(pickle.dumps(RUNNER)) as copy:
        assert outcomes(RIGHT, [DOUBLE], copy)[0].verdict == "correct"


def test_check_works_where_there_is_neither_fork_nor_confinement(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "ForkServer", launchers.Spawner)
    more = "def halve(x): return x\ndef hog(x):\n    hoard = b'x' * 10**8\n    while True: pass"
    (tmp_path / "functions.py").write_text(double_that_first("while True: pass") + more)
    parts = (DOUBLE, TRIPLE, times("halve", 0.5), times("hog", 1, megabytes=32, seconds=5))
    endless, right, wrong, hog = check_functions(tmp_path / "functions.py", [part.public() for part in parts])
    assert "ran out of time" in endless.message and "ran out of memory" in hog.message
    assert (right.verdict, right.read_as) == ("correct", "passes 1 of 1 public examples")
    assert wrong.message == "`halve(1)` should give `0.5`, but it returned `1`."


def test_what_one_function_spoils_costs_no_other():
    source = (
        "import math\ndef double(x):\n    math.prod = None\n    return 2 * x\n\n"
        "def triple(x):\n    return math.prod([3, x])\n"
    )
    assert [outcome.verdict for outcome in outcomes(source, [DOUBLE, TRIPLE])] == ["correct", "correct"]


def test_one_functions_hidden_case_cannot_be_read_in_anothers_feedback():
    source = (
        "import sys\nsys.seen = getattr(sys, 'seen', [])\n"
        "def double(x):\n    sys.seen.append(x)\n    return 2 * x\n\n"
        "def triple(x):\n    raise ValueError(f'saw {sys.seen}')\n"
    )
    _, spy = outcomes(source, [DOUBLE, TRIPLE])
    assert "saw []" in spy.message
    assert str(HIDDEN) not in spy.message
