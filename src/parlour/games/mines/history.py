"""The moves of a game, kept so that one more move does not copy all those before it."""

from dataclasses import dataclass
from itertools import chain

_PAGE = 256


@dataclass(frozen=True)
class MoveHistory:
    """Moves in pages. States share the full pages, and copy only the last."""

    pages: tuple[tuple[str, ...], ...] = ()
    latest: tuple[str, ...] = ()

    def plus(self, move: str) -> "MoveHistory":
        if len(self.latest) == _PAGE:
            return MoveHistory((*self.pages, self.latest), (move,))
        return MoveHistory(self.pages, (*self.latest, move))

    def __len__(self) -> int:
        return _PAGE * len(self.pages) + len(self.latest)


class MovesField:
    """A dataclass field that reads as a tuple. A history becomes one only if it is read."""

    def __get__(self, instance: object, owner: type) -> tuple[str, ...]:
        moves: tuple[str, ...] | MoveHistory = () if instance is None else vars(instance)["moves"]
        if isinstance(moves, MoveHistory):
            moves = vars(instance)["moves"] = tuple(chain(*moves.pages, moves.latest))
        return moves

    def __set__(self, instance: object, moves: tuple[str, ...] | MoveHistory) -> None:
        vars(instance)["moves"] = moves
