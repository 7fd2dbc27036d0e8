import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """import workings

reveal_type(workings.build("set.yaml", out="set").new)
workings.build("set.yaml", out="set", variants="many")
workings.nothing
"""


def test_a_type_checker_sees_the_public_names_and_no_others(tmp_path):
    pytest.importorskip("mypy")
    (script := tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", script]
    said = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True).stdout
    revealed, wrong_type, wrong_name, _ = said.splitlines()
    assert "tuple[str, ...]" in revealed.replace("builtins.", "")
    assert "[arg-type]" in wrong_type
    assert 'has no attribute "nothing"' in wrong_name
