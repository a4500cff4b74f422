"""How long a newcomer waits with an empty cache, beside the start of a solver that is warm.

python benchmarks/first_minute.py [RUNS]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

SEED = "--seed 3"
WARM_STARTS = {
    "hotcold": "solve hotcold 200=cold 100=hot",
    "guessme": "solve guessme 1000=0 2111=1",
    "bulls": "solve bulls 0123=1,2 4567=0,1",
    "mines": "play mines --level expert --mode watch",
    "property": "solve property --key 444949555",
}
COLD_STARTS = [
    ("hotcold", "", "200 hint hint"),
    ("hotcold", "--level easy", "50 hint hint"),
    ("hotcold", "--mode watch", "next"),
    ("guessme", "", "1111 hint hint"),
    ("guessme", "--mode watch", "all"),
    ("bulls", "--level standard", "0123 4567 hint hint hint"),
    ("bulls", "--level mastermind", "0011 2233 hint hint"),
    ("bulls", "--level standard --mode watch", "all"),
    ("bulls", "--level mastermind --mode watch", "all"),
    ("mines", "--level beginner --first opening", "e5 hint hint hint"),
    ("mines", "--level expert --first opening", "h15 hint hint hint"),
    ("property", "--preset race --players human,human", "roll hint"),
]


def seconds(arguments: str, typed: str, cache: str) -> float:
    """The time from launching the command to its end, with these words typed."""
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "parlour", *arguments.split()],
            input="\n".join(typed.split()).encode(),
            stdout=subprocess.DEVNULL,
            env={**os.environ, "PARLOUR_HOME": home, "NUMBA_CACHE_DIR": cache or home},
            check=True,
        )
        return time.perf_counter() - began


def main(runs: int) -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(f"parlour warm: {seconds('warm', '', cache):.1f} s")
        for game, options, typed in COLD_STARTS:
            start = WARM_STARTS[game] + f" {SEED}" * (game == "mines")
            pairs = [
                (seconds(f"play {game} {options} {SEED}", typed, ""), seconds(start, "next", cache))
                for _ in range(runs)
            ]
            cold, warm = map(statistics.median, zip(*pairs, strict=True))
            label = f"{game} {options}: {typed}"
            print(f"{label:62} {cold:.2f} s, {cold / warm:.1f} times a warm start of {warm:.2f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
