"""The `parlour` command."""

import os
import sys
import threading

import click

from parlour.cli import streams
from parlour.cli.app import parlour
from parlour.core.errors import BadOption, ParlourError
from parlour.core.machine import collect_garbage_rarely

_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main() -> None:
    """Run the command in `sys.argv` and exit with its status, without waiting for any solver."""
    collect_garbage_rarely()
    # NumPy's pool of threads is slow to start, and nothing here would use it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    try:
        status = _run()
        sys.stdout.flush()
    except streams.StreamFailed as failure:
        status = _BROKEN_PIPE if failure.reader_left else _fail(failure)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if _solver_left_running():
        # A thread inside a search or the compiler cannot be stopped, and need not be waited for.
        from parlour.storage import autosave, database

        autosave.leave()
        database.halt()
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _solver_left_running() -> bool:
    """Whether an interrupted solver still runs in a thread.

    With one thread, nothing is imported.
    """
    if threading.active_count() == 1:
        return False
    from parlour.cli import waiting

    return waiting.left_running()


def _run() -> int:
    """Run the command and return its exit status. An expected error is printed as one message."""
    try:
        # On Windows, Click would take a `*` or `?` in a typed position for a pattern of files.
        status = parlour.main(prog_name="parlour", standalone_mode=False, windows_expand_args=False)
        return int(status or 0)
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except click.Abort as abort:
        if isinstance(abort.__cause__, EOFError):  # Click takes it for the user's Ctrl-D.
            return _fail(f"A file or a process ended too early ({abort.__cause__!r}).")
        return _INTERRUPTED
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except ParlourError as error:
        return _fail(error)


def _fail(cause: object) -> int:
    """Print an error, and return its exit status: 2 for a wrong option, and otherwise 1."""
    print(f"Error: {cause}", file=sys.stderr)
    return 2 if isinstance(cause, BadOption) else 1
