"""A sixth game, added from outside the package: take 1 to 3 stones, and the last one wins.

python examples/games/nim.py play nim
"""

from typing import NamedTuple

from parlour import (
    RESIGN,
    Choice,
    Coach,
    Game,
    Hint,
    IllegalMove,
    Judgement,
    Meter,
    NumberOption,
    Outcome,
    Prompt,
    Scale,
    Screen,
    Seat,
    Settings,
    Stream,
    main,
    quoted,
    register,
    tidy,
)

MOST = 3


class Pile(NamedTuple):
    """Nothing is hidden, so this is both the state and the view."""

    size: int
    stones: int
    mover: int = 0
    winner: int | None = None

    @property
    def takes(self) -> list[str]:
        return [str(take) for take in range(1, min(MOST, self.stones) + 1)]

    @property
    def spare(self) -> int:
        """The stones above a multiple of four. Whoever leaves none spare is winning."""
        return self.stones % (MOST + 1)


class NimCoach(Coach[Pile]):
    def move(self, view: Pile, strength: str, stream: Stream) -> str:
        return str(view.spare or 1)

    def explain(self, view: Pile, move: str) -> str:
        return "That leaves a multiple of four." if view.spare else ""

    def hints(self, view: Pile) -> list[Hint]:
        return [Hint("Leave a multiple of four, if you can.")]

    def judge(self, before: Pile, move: str, after: Pile) -> Judgement:
        if before.spare and after.spare:
            return Judgement(1, 0, 0, "That gave the game away.", better=str(before.spare))
        return Judgement(0, 0, float(not after.spare), "Nothing was better.")

    def scale(self, view: Pile) -> Scale:
        return Scale("chance", 0.1, 0.2, 0.5, "Chance of winning")


class Nim(Game[Pile, Pile]):
    id = "nim"
    title = "Nim"
    summary = "Take the last stone."
    manual = "Take 1 to 3 stones in turn. Whoever takes the last one wins."
    typing = "Type how many stones to take."
    options = (NumberOption("stones", "How many stones the pile starts with.", 10, 1, 99),)

    def seats(self, settings: Settings) -> tuple[Seat, ...]:
        return Seat("You", computer=False), Seat("Computer", computer=True)

    def start(self, settings: Settings) -> Pile:
        return Pile(settings["stones"], settings["stones"])

    def turn(self, state: Pile) -> int:
        return state.mover

    def parse(self, view: Pile, text: str) -> str:
        return tidy(text)

    def apply(self, state: Pile, move: str) -> Pile:
        if move == RESIGN:
            return state._replace(winner=1 - state.mover)
        if move not in state.takes:
            raise IllegalMove(f"Take 1 to {state.takes[-1]} stones, not {quoted(move)}.")
        left = state.stones - int(move)
        return Pile(state.size, left, 1 - state.mover, None if left else state.mover)

    def outcome(self, state: Pile) -> Outcome | None:
        if state.winner is None:
            return None
        if state.winner == 0:
            return Outcome(("win", "loss"), "You took the last stone!")
        return Outcome(("loss", "win"), "The computer wins.")

    def view(self, state: Pile, seat: int) -> Pile:
        return state

    def intro(self, settings: Settings) -> tuple[str, ...]:
        return (self.manual,)

    def present(self, view: Pile, seconds: float) -> Screen:
        choices = tuple(Choice(f"Take {take}", take, key=take) for take in view.takes)
        prompt = Prompt("Your move.", choices) if view.winner is None else None
        return Screen((Meter("Stones", view.stones, view.size),), prompt)

    def coach(self) -> Coach[Pile]:
        return NimCoach()


if __name__ == "__main__":
    register(Nim())
    main()
