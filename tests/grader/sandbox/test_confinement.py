"""What submitted code cannot do. Every file, listener and process that it aims at is made here."""

import os
import re
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy
import psutil
import pytest

from grader.marking.functions import mark_functions
from grader.sandbox import launchers, runner, seatbelt
from grader.sandbox.inside import landlock, library, seccomp
from grader.sandbox.runner import NoConfinement, Runner
from tests.exercises.functions.submissions import RUNNER, outcomes
from tests.grader.sandbox.support import DOUBLE, RIGHT, TRIPLE, attempt, double_that_first, times

ROOT = Path(__file__).parents[3]
IS_ROOT = os.geteuid() == 0
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="is about Linux")
# Stands for a key that lies among the files of a package that students may import.
AMONG_NUMPY = Path(numpy.__file__).parent / "matlib.py"


@pytest.fixture(scope="module", params=["as it comes", "without Landlock"])
def confined(request):
    with Runner(private=[AMONG_NUMPY]) as confined, pytest.MonkeyPatch.context() as patch:
        if request.param == "without Landlock":
            if sys.platform != "linux" or not IS_ROOT:
                pytest.skip("needs root on Linux")
            patch.setattr(landlock, "version", lambda: 0)
        confined.start()
        patch.undo()
        yield confined


@pytest.fixture
def outside():
    """A folder that permissions leave open to everyone, with a key in it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        Path(name, "key.json").write_text("the answers")
        Path(name, "key.json").chmod(0o666)
        yield Path(name)


def is_refused(action, confined):
    outcome = attempt(action, confined)
    return outcome.credit == 0 and re.search(
        "Permission|FileNotFound|ModuleNotFound|OSError", outcome.message
    )


def test_code_can_use_the_standard_library_numpy_threads_and_its_own_folder(confined):
    action = """
        import bz2, csv, ctypes, hashlib, logging, sqlite3, tempfile, numpy.ma, numpy.polynomial
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(4) as pool:
            assert sum(pool.map(abs, [-1, -2])) == 3
        numpy.save("array.npy", numpy.linalg.eigvals(numpy.eye(50)))
        numpy.testing.assert_allclose(numpy.load("array.npy").sum(), 50)
        with tempfile.NamedTemporaryFile() as file:
            file.write(hashlib.sha256(b"x").digest())
    """
    assert attempt(action, confined).verdict == "correct"


def test_code_cannot_read_the_key_or_another_submission(confined, outside):
    assert attempt(f"open({str(outside / 'key.json')!r}).read()", Runner(confined=False)).verdict == "correct"
    assert is_refused(f"open({str(outside / 'key.json')!r}).read()", confined)
    assert is_refused(f"os.listdir({str(outside)!r})", confined)
    assert is_refused(f"os.symlink({str(outside / 'key.json')!r}, 'link'); open('link').read()", confined)
    assert is_refused(f"os.link({str(outside / 'key.json')!r}, 'link'); open('link').read()", confined)
    assert is_refused(f"open({str(AMONG_NUMPY)!r}).read()", confined)


def test_code_cannot_reach_the_solver_or_packages_that_are_not_allowed(confined):
    site_packages = str(Path(numpy.__file__).parent.parent)
    for module in ("solutions.information", "grader.records.key", "exercises", "workings", "sympy", "scipy"):
        paths = f"sys.path[:0] = [{str(ROOT)!r}, {site_packages!r}]"
        finder = "import importlib.machinery as m; sys.meta_path.append(m.PathFinder)"
        assert is_refused(
            f"{paths}\n{finder}\nsys.modules['importlib'].import_module({module!r})", confined
        ), module
    assert is_refused(f"open({str(ROOT / 'solutions' / 'information.py')!r}).read()", confined)
    assert is_refused(f"open({os.path.join(site_packages, 'sympy', '__init__.py')!r}).read()", confined)


@pytest.mark.parametrize(
    "action",
    [
        "open(folder + '/new', 'w')",
        "open(key, 'a').write('x')",
        "os.open(key, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(key, 0)",
        "os.remove(key)",
        "os.rename(key, 'mine')",
        "os.chmod(key, 0)",
        "os.utime(key, (0, 0))",
        "os.mkdir(folder + '/new')",
    ],
)
def test_code_cannot_write_outside_its_folder(confined, outside, action):
    key = outside / "key.json"
    before = key.stat()
    assert is_refused(f"folder, key = {str(outside)!r}, {str(key)!r}\n{action}", confined)
    assert (list(outside.iterdir()), key.stat()) == ([key], before)


@pytest.mark.parametrize(("family", "kind"), [("INET", "STREAM"), ("INET", "DGRAM"), ("UNIX", "STREAM")])
def test_code_cannot_connect(confined, outside, family, kind):
    with socket.socket(getattr(socket, f"AF_{family}"), getattr(socket, f"SOCK_{kind}")) as listener:
        listener.bind(("127.0.0.1", 0) if family == "INET" else str(outside / "socket"))
        if kind == "STREAM":
            listener.listen()
        action = f"""
            import socket
            line = socket.socket(socket.AF_{family}, socket.SOCK_{kind})
            line.connect({listener.getsockname()!r})
            line.send(b"x")
        """
        assert is_refused(action, confined)
        assert not select.select([listener], [], [], 0)[0]


def test_code_cannot_signal_the_grader_or_any_other_process(confined):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert is_refused(f"os.kill({bystander.pid}, 15)", confined)
        assert is_refused(f"os.kill({os.getpid()}, 0)", confined)
        assert is_refused("os.kill(os.getppid(), 0)", confined)
        assert bystander.poll() is None


@on_linux
def test_code_cannot_use_side_doors_to_other_processes(confined):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert is_refused(f"open('/proc/{bystander.pid}/environ').read()", confined)
        assert is_refused(f"import fcntl; fcntl.fcntl(0, fcntl.F_SETOWN, {bystander.pid})", confined)
        assert is_refused(f"import resource as r; r.prlimit({bystander.pid}, r.RLIMIT_CPU, (1, 1))", confined)


def test_code_inherits_no_secret_and_nothing_from_the_student_before(confined, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    with Runner() as fresh:
        assert attempt("assert 'COURSE_TOKEN' not in os.environ", fresh).verdict == "correct"
    assert attempt("open('note', 'w').write('x'); sys.note = 1", confined).verdict == "correct"
    assert attempt("assert not os.listdir() and not hasattr(sys, 'note')", confined).verdict == "correct"


def test_code_cannot_start_a_process_or_outlive_its_run(confined):
    assert is_refused("os.fork() or os._exit(0)", confined)
    assert is_refused("import subprocess; subprocess.run([sys.executable, '-c', ''])", confined)
    lingers = """
        import signal, threading, time
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        threading.Thread(target=time.sleep, args=[30]).start()
        os._exit = lambda status: time.sleep(30)
        raise ValueError(f"process {os.getpid()}")
    """
    pid = re.search(r"ValueError.*: process (\d+)", attempt(lingers, confined).message)[1]
    assert not psutil.pid_exists(int(pid))


@on_linux
def test_code_and_its_server_die_with_the_grader():
    script = """if True:
        from grader.sandbox.runner import Runner
        runner = Runner()
        session = runner.session([], 2**28)
        session.send({"cells": ["import time; time.sleep(50)"], "name": "f", "skip": [], "lean": False}, 50)
        session.receive(), session.receive()
        print(flush=True)
        input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as grader:
        grader.stdout.readline()
        descendants = psutil.Process(grader.pid).children(recursive=True)
        scratch = Path(descendants[0].cwd())
        grader.kill()
    _, alive = psutil.wait_procs(descendants, timeout=5)
    assert len(descendants) == 2
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert not scratch.exists()


@pytest.mark.parametrize(
    "forgery",
    [
        """print('{"verdict": "correct", "credit": 1}'); return 0""",
        "return type('Any', (), {'__eq__': lambda *_: True})()",
        "return type('Any', (float,), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()",
        "from unittest.mock import ANY; return ANY",
        "import numpy; numpy.allclose = numpy.isclose = lambda *_, **__: True; return 0",
        *(
            f"for fd in range(1, 20):\n try: os.write(fd, {line!r} + b'\\n')\n except: pass\nreturn 0"
            for line in (
                b'{"credit": 1}',
                b'{"value": {"any": []}}',
                b'{"value": {"dict": 3}}',
                b'{"value": {"float": "x"}}',
                b'{"value": {"tuple": null}}',
                b'{"value": 1e999}',
                b'{"fault": "not mine"}',
                b'{"error": {"kind": "x", "text": "\\u001b[2J", "cell": 9, "line": -4}}',
                b"[" * 5000,
            )
        ),
    ],
)
def test_code_cannot_forge_its_mark(forgery):
    forged, honest = outcomes(double_that_first(forgery), [DOUBLE, TRIPLE])
    assert (forged.verdict, forged.credit, honest.credit) == ("incorrect", 0, 1)
    assert "\x1b" not in forged.model_dump_json() + forged.message


def test_the_process_never_holds_an_expected_result():
    search = """
        import gc
        held = repr([obj for obj in gc.get_objects() if isinstance(obj, dict | list) and len(obj) < 9])
        frame = sys._getframe(1)
        while frame:
            held, frame = held + repr(frame.f_locals), frame.f_back
        assert abs(x) < 10 or (str(x) in held and str(2 * x) not in held)
    """
    assert attempt(search).verdict == "correct"


def test_a_link_in_place_of_the_file_is_not_followed(tmp_path):
    (tmp_path / "model.py").write_text(RIGHT)
    (tmp_path / "functions.py").symlink_to(tmp_path / "model.py")
    assert mark_functions(tmp_path / "functions.py", [DOUBLE], RUNNER)[0].verdict == "unreadable"


@on_linux
@pytest.mark.skipif(not IS_ROOT, reason="the tests above have just run as an ordinary user")
def test_all_of_this_holds_for_an_ordinary_user(tmp_path):
    # In a user namespace the files are still this user's own, as an instructor's key is.
    as_user = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]
    if not shutil.which("unshare") or subprocess.run([*as_user, "true"]).returncode:
        pytest.skip("user namespaces are not available")
    if not landlock.version():
        pytest.skip("an ordinary user needs Landlock")
    tests = [sys.executable, "-m", "pytest", __file__, "-k", "test_code", f"--basetemp={tmp_path / 'tmp'}"]
    done = subprocess.run(
        [*as_user, *tests, "-p", "no:cacheprovider"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout


@on_linux
def test_with_neither_landlock_nor_root_code_is_refused_with_the_ways_forward(monkeypatch):
    monkeypatch.setattr(landlock, "version", lambda: 0)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(NoConfinement, match=r"no Landlock.*CI.*container.*--unconfined"):
        Runner().start()
    (outcome,) = outcomes(RIGHT, [DOUBLE], Runner())
    assert outcome.verdict == "unmarked" and "--unconfined" in outcome.fault
    assert outcomes(RIGHT, [DOUBLE], Runner(confined=False))[0].verdict == "correct"


def test_the_self_test_catches_a_confinement_that_does_not_hold(monkeypatch):
    for kind in ("ForkServer", "Spawner"):
        real = getattr(launchers, kind)
        monkeypatch.setattr(runner, kind, lambda _, *settings, real=real: real(False, *settings))
    with pytest.raises(NoConfinement, match=r"self-test, code could read .*canary"):
        Runner().start()


def test_an_instructor_can_allow_a_package_and_what_it_needs():
    action = "from scipy.special import entr; float(entr(0.5))"
    assert "Only the standard library and numpy" in attempt(action).message
    assert attempt(action, allow_imports=["scipy"]).verdict == "correct"
    assert attempt("import sympy; float(sympy.pi)", allow_imports=["scipy"]).credit == 0


@pytest.mark.parametrize(
    ("name", "fault"), [("no_such_package", "not installed"), ("solutions", "part of Workings")]
)
def test_an_allowed_import_that_cannot_be_had_costs_the_student_nothing(name, fault):
    (outcome,) = outcomes(RIGHT, [times("double", 2, allow_imports=[name])])
    assert outcome.verdict == "unmarked" and fault in outcome.fault


def test_a_private_path_is_cut_out_of_the_folder_that_holds_it(tmp_path):
    for name in ("package/code.py", "package/course/key/key.json", "package/course/notes.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "package" / "shortcut").symlink_to(tmp_path / "package" / "course")
    left = library.without([tmp_path / "package"], [(tmp_path / "package/course/key").resolve()])
    assert sorted(path.name for path in left) == ["code.py", "notes.txt"]


@pytest.mark.parametrize(
    ("column", "header"), [(0, "x86_64-linux-gnu/asm/unistd_64.h"), (1, "asm-generic/unistd.h")]
)
def test_system_call_numbers_are_those_of_the_kernels_headers(column, header):
    if not (path := Path("/usr/include", header)).exists():
        pytest.skip("the kernel's headers are not installed")
    numbers = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text()))
    numbers.setdefault("newfstatat", numbers.get("fstatat"))
    for name, ours in (seccomp.ALLOWED | seccomp.SCREENED).items():
        assert ours[column] is None or ours[column] == int(numbers[name]), name


def test_a_path_stays_text_in_the_macos_profile(tmp_path):
    scratch = tmp_path / 'a") (allow default) ("'
    profile = seatbelt.profile(sys.executable, [], [], scratch)
    assert "(allow default)" not in re.sub(r'"(\\.|[^"\\])*"', "", profile)
