import os
import re
import sys

import pexpect
import pytest
from click.testing import CliRunner

import workings
from workings.cli import main


@pytest.fixture
def terminal(own):
    arguments = ["-m", "workings", "practice", f"{own}:shares"]
    child = pexpect.spawn(
        sys.executable, arguments, encoding="utf-8", timeout=120, env=os.environ | {"TERM": "xterm"}
    )
    yield child
    child.close(force=True)


def reply(terminal, text, *expected):
    terminal.expect_exact("> ")
    terminal.sendline(text)
    for words in expected:
        terminal.expect_exact(words)


def ending(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0 and "Traceback" not in terminal.before
    return terminal.before


def test_a_question_is_worked_on_a_terminal_and_ctrl_c_keeps_its_score(terminal, own):
    terminal.expect_exact("Arrows: A → B.")
    reply(terminal, "1,585", "cannot be read")
    reply(terminal, "1.4e2", "rounded too far")
    reply(terminal, "7000", "Not right", "Divide, do not multiply.")
    reply(terminal, "1000/7", "Right at the second try", "Find three shares.")
    reply(terminal, "\x1b[A*3", "Right.", "428.571")  # The up arrow recalls the last answer.
    reply(terminal, "no", "Worked solution", "Long division gives it.", "2 of 3 right")
    reply(terminal, "", "Find one share.", "> ")
    terminal.sendintr()
    assert "67% of the last 3 parts" in ending(terminal)
    assert workings.Practice(own).standing().topic("Sharing out").recent == (0, 1, 1)


def test_ctrl_d_stops(terminal):
    reply(terminal, "skip", "Find one share.", "> ")
    terminal.sendeof()
    assert "right" not in ending(terminal)


def piped(name, text, *options):
    result = CliRunner().invoke(main, ["practice", name, *options], input=text)
    assert result.exit_code == 0, result.output
    return result.output


def test_piped_answers_run_on_into_the_next_question(own):
    output = piped(f"{own}:shares", "\ufeff" + "1000/7\r\n3000/7\r\n\r\nno\r\n" * 2)
    assert output.count("Worked solution") == 2 and "6 of 6 parts right" in output


def test_skip_counts_nothing_and_quit_reads_no_further(own):
    output = piped(f"{own}:shares", "help\nskip\npass\nQuit\n3000/7\n")
    assert "give up this part" in output and "0 of 1 part right" in output
    assert "Worked solution" not in output and "3000/7" not in output


def test_again_repeats_the_exercise(own):
    output = piped(str(own), "solution\nagain\n" * 5)
    assert len(set(re.findall(r"── (\w+) ·", output))) == 1


def test_a_matrix_may_take_several_lines_and_an_option_may_be_a_commands_word(own):
    output = piped(f"{own}:forms", "[[1, 2],\n [3, 4]]\n5, 6\nskip\n:quit\n")
    assert "3 of 3 parts right" in output


def test_stray_bytes_escape_codes_and_endless_lines_are_only_unreadable(own):
    output = piped(f"{own}:shares", b"\xff\xfe\x00\n\x1b[2J\n" + b"1" * 300_000 + b"\n1000/7\n")
    assert output.count("That cannot be read") == 3 and "1 of 1 part right" in output
    assert "\x1b" not in output


TYPED = [entry["name"] for entry in workings.catalogue() if not entry["name"].startswith("code-")]


@pytest.mark.parametrize("name", TYPED)
def test_every_exercise_is_plain_text_and_takes_its_model_answers(name):
    shown = workings.show(name, seed=3)
    answers = "".join(f"{part.kind.typed(part.answer)}\n" for part in shown.parts)
    output = piped(name, answers, "--seed", "3")
    assert output.count("✓ Right.") == len(shown.parts)
    assert not re.search(r"[\\$]|!\[|\.svg|\|--", output)
