"""The three computer players' decisions. `classic` needs no simulator."""

from parlour.core.randomness import Stream
from parlour.games.property.board import holdings
from parlour.games.property.game_length import settling_turn
from parlour.games.property.settings import Rules
from parlour.games.property.solver import appraise
from parlour.games.property.state import Position
from parlour.games.property.view import PropertyView

EASY_SLIPS = 0.7
"""How often `easy` makes the worst choice in place of the best."""


def decide(rules: Rules, position: Position, strength: str, stream: Stream) -> str:
    """The move of a player of this strength who must buy, renovate or sell."""
    if strength == "classic":
        return _classic(rules, position)
    prospects = appraise(rules, position).prospects
    slips = strength == "easy" and stream.random() < EASY_SLIPS
    return prospects[-1 if slips else 0].move


def settling_is_due(view: PropertyView) -> bool:
    """Whether the game has gone on for so long that the computer would settle."""
    return view.turn >= settling_turn(view.rules)


def _classic(rules: Rules, position: Position) -> str:
    """Buy and renovate whatever it can afford, and sell the cheapest first."""
    if position.phase == "sell":
        return f"sell {min(holdings(position.board, position.mover), key=rules.price)}"
    return position.phase
