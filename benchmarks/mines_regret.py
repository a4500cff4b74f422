"""Train the player's later guesses on played-out games, and measure what that gains.

    python benchmarks/mines_regret.py JOURNAL

In the training games, the closest rivals to each later guess are played out on the game's own
layout. A *correction* to their scores is fitted to how they turned out, by ridge regression on the
networks' features of their outcomes. In fresh games, wherever the correction changes a guess, both
guesses are played out. The play-outs are saved in JOURNAL, so a run that was stopped goes on.
"""

import argparse
import shelve
import zlib
from collections.abc import Callable, Iterator, MutableMapping
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from mines_playouts import EARLY, Judge, open_squares
from mines_races import Tally
from mines_selfplay import EXPERT, QUICK, deals

from parlour.games.mines.solver import Minefield, dealer
from parlour.games.mines.solver.board import NOWHERE
from parlour.games.mines.solver.lookahead import score_guess
from parlour.games.mines.solver.search import Search
from parlour.games.mines.solver.solver import Solver
from parlour.kernels.structs import Floats

RIVALS, MARGIN = 4, 0.035
"""At most so many guesses are compared, whose scores are within this share of the best."""
PENALTIES = 10 ** np.arange(2, 7.1, 0.5)
FOLDS = 5


class Choice(NamedTuple):
    """A later guess with close rivals. The player's own is the first of `squares`."""

    position: Minefield
    layout: list[int]
    squares: list[int]
    scores: Floats
    facts: Floats
    """A row for each square, on which its correction depends."""


@cache
def _players() -> tuple[Solver, Judge]:
    """This process's best player, and a judge that plays quickly."""
    quick = Solver()
    quick.effort = QUICK
    return Solver(), Judge(quick, first=QUICK)


def facts_of(solver: Solver, search: Search, spot: int) -> tuple[float, Floats]:
    """A guess's score, and what is known of it and of its outcomes, in proportion to that score."""
    ahead, board = solver.lookahead, solver.board
    score = search.deep_score(spot)
    plain = score_guess(ahead, solver.counter, spot, NOWHERE)
    seen = ahead.chance.nonzero()[0]
    shares = ahead.chance[seen] / ahead.chance[seen].sum()
    own = [
        np.log(ahead.safety),
        np.log(ahead.kept),
        np.log(ahead.survival / ahead.safety),
        np.log(plain / score),
        np.log(score),
        shares @ np.log(shares),
        shares.max(),
        board.closed[spot],
        ahead.fifties.on_frontier[spot],
    ]
    return score, score * np.concatenate([own, shares @ ahead.features[seen]])


def choices(games: int, seed: int) -> Iterator[Choice]:
    """The later guesses of some games in which the player's own has close rivals."""
    solver, _ = _players()
    for layout, square in deals(EXPERT, games, seed):
        solver.deal(EXPERT.width, EXPERT.height, layout, square)
        while dealer.open_square(solver.dealer, solver.board, square):
            if solver.open_by_logic():
                break
            position = solver.view(EXPERT.mines)
            if open_squares(position) <= EARLY:
                square = solver.move(position)
                continue
            analysis = solver.analyse(position)
            if solver.win_chance(analysis) is not None:
                break  # The endgame is solved exactly.
            if not (search := solver.search(analysis)):
                break
            own, _ = search.best()
            square = solver.square(own)
            ranked = sorted(search.scores, key=search.scores.__getitem__, reverse=True)
            least = (1 - MARGIN) * search.scores[ranked[0]]
            spots = [own, *(at for at in ranked if at != own and search.scores[at] > least)][
                :RIVALS
            ]
            if len(spots) > 1 and not solver.lookahead.forced:
                scores, facts = zip(*(facts_of(solver, search, at) for at in spots), strict=True)
                squares = [solver.square(at) for at in spots]
                yield Choice(position, layout, squares, np.array(scores), np.array(facts))


def examples(games: int, seed: int) -> Floats:
    """A row for each rival: its facts, and then how much better it did than its score said.

    Only the order of a position's rivals matters, so each column has its mean there taken off.
    """
    _, judge = _players()
    tables = []
    for position, layout, squares, scores, facts in choices(games, seed):
        table = np.column_stack([facts, judge.worths(position, squares, layout) - scores])
        tables.append(table - table.mean(0))
    return np.vstack(tables).astype(np.float32)


def fit(batches: list[Floats]) -> Floats:
    """The weights of the correction, with the penalty that best predicts the batches left out."""
    rows = np.vstack(batches)
    spread = np.append(rows[:, :-1].std(0) + 1e-9, 1)
    folds = [np.vstack(batches[fold::FOLDS]) / spread for fold in range(min(FOLDS, len(batches)))]
    sums = [fold.T @ fold for fold in folds]
    total = np.sum(sums, axis=0)

    def weights(products: Floats, penalty: float) -> Floats:
        ridge = penalty * np.eye(len(spread) - 1)
        return np.asarray(np.linalg.solve(products[:-1, :-1] + ridge, products[:-1, -1]))

    def error(penalty: float) -> float:
        misses = (np.append(weights(total - fold, penalty), -1) for fold in sums)
        return float(sum(miss @ fold @ miss for miss, fold in zip(misses, sums, strict=True)))

    return np.asarray(weights(total, min(PENALTIES, key=error)) / spread[:-1])


def gains(weights: Floats, games: int, seed: int) -> list[float]:
    """For each guess that the correction changes, what the new one gains on the same layout."""
    _, judge = _players()
    found = []
    for position, layout, squares, scores, facts in choices(games, seed):
        corrected = scores + facts @ weights
        if corrected.max() > corrected[0] + 1e-9:
            own, new = judge.worths(position, [squares[0], squares[corrected.argmax()]], layout)
            found.append(new - own)
    return found


def played(
    pool: Executor,
    journal: MutableMapping[str, Any],
    name: str,
    job: Callable[[int], Any],
    seeds: range,
) -> list[Any]:
    """The result of a job for each seed. One that is in the journal is not played again."""
    missing = [seed for seed in seeds if f"{name} {seed}" not in journal]
    for seed, result in zip(missing, pool.map(job, missing), strict=True):
        journal[f"{name} {seed}"] = result
    return [journal[f"{name} {seed}"] for seed in seeds]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train later guesses on played-out games.")
    parser.add_argument("journal", help="where the play-outs are saved")
    parser.add_argument("--train", type=int, default=300_000, help="games to fit on")
    parser.add_argument("--test", type=int, default=200_000, help="fresh games to measure on")
    parser.add_argument("--batch", type=int, default=2000, help="games in a batch")
    parser.add_argument("--seed", type=int, default=70_000)
    options = parser.parse_args()
    size = options.batch
    training = range(options.seed, options.seed + options.train // size)
    testing = range(training.stop, training.stop + options.test // size)
    with ProcessPoolExecutor() as pool, shelve.open(options.journal) as journal:
        batches = played(pool, journal, f"examples {size}", partial(examples, size), training)
        weights = fit(batches)
        print(f"Fitted to {sum(map(len, batches)):,} play-outs.", flush=True)
        name = f"gains {size} {zlib.crc32(weights.tobytes())}"
        found = played(pool, journal, name, partial(gains, weights, size), testing)
    changed, games = [gain for batch in found for gain in batch], size * len(testing)
    by_game = Tally.of(changed)._replace(samples=games)
    print(
        f"{len(changed):,} guesses changed in {games:,} games, gaining {by_game.points()} points."
    )


if __name__ == "__main__":
    main()
