"""Standard streams that are closed or full, and pipes that nobody reads."""

import os
import subprocess
import sys

import pytest
from command import COMMAND, PATIENCE, play

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")


def shell(words, **streams):
    command = ["sh", "-c", f'exec "$@" {words}', "sh", *COMMAND]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.run(command, input="{}\n", text=True, timeout=PATIENCE, **streams)


@pytest.mark.parametrize("words", ["--help", "history --json", "export", "engine", "play guessme"])
def test_output_that_cannot_be_written_is_one_error_and_a_broken_pipe_is_none(words):
    play("guessme", typing=["1000"])
    for redirection, cause in ((">&-", "it is closed"), (">/dev/full", "No space left on device")):
        done = shell(f"{words} {redirection}")
        assert done.stderr == f"Error: Cannot write to standard output: {cause}.\n"
        assert done.returncode == 1
    reader, writer = os.pipe()
    os.close(reader)
    done = shell(words, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.parametrize(
    ("words", "status", "error"),
    [
        ("play guessme <&-", 0, ""),
        ("engine <&-", 0, ""),
        ("import - <&-", 1, "no export"),
        ("engine 0>/dev/null", 1, "Cannot read standard input"),
        ("import - 0>/dev/null", 1, "Cannot read standard input"),
        ("history 2>&-", 0, ""),
        ("nonsense 2>&-", 2, ""),
        ("history --limit 0 2>/dev/full", 2, ""),
        ("history <&- >&- 2>&-", 1, ""),
    ],
)
def test_other_broken_streams_leave_a_fitting_status(words, status, error):
    done = shell(words)
    assert done.returncode == status
    assert error in done.stderr
    assert done.stderr.count("\n") == bool(error)
    assert "Error" not in done.stdout


def test_an_eof_error_inside_the_program_is_not_taken_for_ctrl_c():
    script = "import pickle, parlour.cli as cli\n"
    script += "cli.parlour.callback = lambda **_: pickle.loads(b'')\ncli.main()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 1
    assert "ended too early (EOFError('Ran out of input'))" in done.stderr
