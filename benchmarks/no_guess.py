"""How long a no-guess board takes to deal, once warm.

Run `python benchmarks/no_guess.py`. Times are CPU time.
"""

import argparse
import statistics
import time
from collections.abc import Iterator

from parlour.games.mines.game import GAME
from parlour.play.match import Match


def dealing_times(square: str, boards: int) -> Iterator[float]:
    """The time from the first move to a board that needs no guess."""
    settings = GAME.configure({"level": "expert", "no_guess": True})
    for seed in range(boards):
        match = Match(GAME, settings, seed)
        began = time.process_time()
        view = match.play(square).after
        yield time.process_time() - began
        if view.status == "offer":
            raise SystemExit(f"No board was found for seed {seed}.")


def report(title: str, timings: Iterator[float]) -> None:
    times = [1000 * seconds for seconds in timings]
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(
        f"{title:<36} n={len(times):<6} median {statistics.median(times):6.1f} ms"
        f"   99th percentile {cuts[-1]:6.1f} ms   worst {max(times):6.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=1000, help="boards for each first square")
    arguments = parser.parse_args()
    GAME.coach().warm(GAME.configure({}))
    for square in ("H15", "A1"):
        report(f"no-guess expert from {square}", dealing_times(square, arguments.boards))


if __name__ == "__main__":
    main()
