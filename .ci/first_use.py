"""Use an installed Parlour as a newcomer would, and fail at the first thing that does not work."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import termios
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import parlour

PARLOUR = str(Path(sys.executable).with_name("parlour"))
PATIENCE_SECONDS = 600

GAMES = {
    "hotcold": ([], ["200"]),
    "guessme": ([], ["1234"]),
    "bulls": (["--length", "6"], ["012345", "123456"]),
    "mines": (["--level", "intermediate"], ["H8"]),
    "property": (["--preset", "race"], ["roll"]),
}
"""Each game's flags, and the moves after which to ask for hints."""


def run(*words: str, typing: tuple[str, ...] = ()) -> str:
    typed = "".join(f"{line}\n" for line in typing)
    return subprocess.check_output([PARLOUR, *words], input=typed, encoding="utf-8")


def expect(pattern: str, text: str) -> re.Match[str]:
    found = re.search(pattern, text)
    assert found, f"{pattern!r} is not in:\n{text}"
    return found


@contextmanager
def running(*words: str, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen([PARLOUR, *words], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def try_game(game: str, flags: list[str], moves: list[str]) -> None:
    """Every step of a hint, a whole game by the solver, and its review."""
    play = ("play", game, *flags, "--seed", "1")
    expect(r"Hint (\d) of \1", run(*play, typing=(*moves, *["hint"] * 9)))
    expect("Play again", run(*play, "--mode", "watch", typing=("all",)))
    assert json.loads(run("review", "--json"))["moves"]


def try_no_guess_deal() -> None:
    expect(
        "Board: expert, no-guess",
        run("play", "mines", "--level=expert", "--no-guess", typing=("H8",)),
    )


def try_server() -> None:
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running("serve", "--no-browser", "--port", "0", stdout=subprocess.PIPE) as server:
        assert server.stdout
        site, token = expect(
            r"(http://\S+/)\?token=(\S+)", server.stdout.readline().decode()
        ).groups()

        def fetch(path: str, body: object = None) -> str:
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            data = json.dumps(body).encode() if body else None
            request = urllib.request.Request(site + path.lstrip("/"), data, headers)
            return str(browser.open(request).read().decode())

        expect("import ", fetch(expect(r'<script[^>]* src="([^"]+)"', fetch("/"))[1]))
        expect("Your move", fetch("/api/matches", {"game": "mines"}))


def try_full_screen() -> None:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    terminal = {"stdin": theirs, "stdout": theirs, "env": os.environ | {"TERM": "xterm-256color"}}
    with running("play", "guessme", "--seed", "1", **terminal):
        os.close(theirs)
        drawn = b""
        for keys, awaited in ((b"", b"\x1b[?1049h"), (b"", b"Guess 1"), (b"1234\r", b"Guess 2")):
            os.write(ours, keys)
            while awaited not in drawn:
                drawn += os.read(ours, 1 << 16)


def main() -> None:
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("It took too long."))
    signal.alarm(PATIENCE_SECONDS)
    assert Path(parlour.__file__).is_relative_to(sys.prefix), "This Parlour is not the wheel's."
    for game, (flags, moves) in GAMES.items():
        try_game(game, flags, moves)
        print(f"{game}: hints, moves and a review")
    try_no_guess_deal()
    try_server()
    try_full_screen()
    run("warm")
    print("A no-guess deal, the server, the full screen and parlour warm")


if __name__ == "__main__":
    main()
