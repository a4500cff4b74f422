"""The processor time of all three hints on a Property decision that is new to a warm coach."""

import statistics
import time
from collections.abc import Iterator

import parlour
from parlour.games.property.settings import PRESET_RULES
from parlour.games.property.state import DECISIONS

GAMES = 5


def hint_times(preset: str, seed: int) -> Iterator[float]:
    game = parlour.start("property", seed=seed, preset=preset, strength="classic", mode="teach")
    game.game.coach().warm(game.settings)
    match = game.match.copy()
    while not match.outcome:
        view = match.view(match.seat_to_move())
        if view.phase in DECISIONS:
            began = time.process_time()
            list(game.game.coach().hints(view))
            yield 1000 * (time.process_time() - began)
        match.play(match.computer_move("classic"))


if __name__ == "__main__":
    for name in PRESET_RULES:
        times = [each for seed in range(GAMES) for each in hint_times(name, seed)]
        middle = statistics.median(times)
        print(f"{name:<10} n={len(times):<4} median {middle:.0f} ms, worst {max(times):.0f} ms")
