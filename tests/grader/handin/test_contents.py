import pytest

from grader.handin.contents import code_in


def digest_of(source, folder, **options):
    (path := folder / "functions.py").write_text(source)
    return code_in(path, **options).digest


@pytest.mark.parametrize("options", [{}, {"ignore_layout": True}])
def test_different_code_has_different_digests(tmp_path, options):
    first, second = (digest_of(f"def f(x):\n    return x + {n}\n", tmp_path, **options) for n in (1, 2))
    assert first != second


def test_a_digest_can_ignore_spacing_and_comments(tmp_path):
    sources = ["def f(x):\n    return x + 1\n", "def f(x):\n  # Done.\n  return x+1\n"]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 1


@pytest.mark.parametrize(
    "line", ["K: int = {}", "K += {}", "if True:\n    K = {}", "for K in [{}]: pass", "TABLE.append({})"]
)
def test_files_that_differ_in_a_top_level_setting_are_not_the_same_work(tmp_path, line):
    sources = [f"{line.format(n)}\ndef f(x):\n    return K * x\n" for n in (1, 2)]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 2


@pytest.mark.parametrize(
    "line", ["print(f(1))", "assert f(1)", "if __name__ == '__main__':\n    y = f(1)", "%time f(1)"]
)
def test_trying_a_function_out_leaves_it_the_same_work(tmp_path, line):
    sources = [f"def f(x):\n    return x\n{ending}\n" for ending in ("", line)]
    assert len({digest_of(source, tmp_path, ignore_layout=True) for source in sources}) == 1
