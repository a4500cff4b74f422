"""The ways in which a game ends, and who wins it."""

from collections.abc import Sequence

from parlour.core.text import listed
from parlour.games.property.settings import Rules
from parlour.games.property.state import GameEnd, PropertyState


def conditions_met(rules: Rules, own: int, other: int) -> int:
    """How many win conditions a player with this cash meets. 0 if that is not enough to win."""
    met = []
    if rules.winning_balance is not None:
        met.append(own >= rules.winning_balance)
    if rules.losing_balance is not None:
        met.append(other <= rules.losing_balance)
    return 0 if rules.both_conditions and not all(met) else sum(met)


def winners(met: Sequence[int], bankrupt: int | None = None) -> tuple[int, ...]:
    """The seats that win, given the conditions each meets: both in a tie, none if play goes on."""
    if bankrupt is not None:
        return (1 - bankrupt,)
    return tuple(seat for seat, count in enumerate(met) if count == max(met) > 0)


def on_balances(state: PropertyState) -> GameEnd | None:
    """The ending, if the balances at the end of a turn bring one about."""
    one, two = (player.cash for player in state.players)
    seats = winners([conditions_met(state.rules, one, two), conditions_met(state.rules, two, one)])
    if not seats:
        return None
    if len(seats) > 1:
        reasons = (r for s in seats for r in _reasons(state, s, f"{state.players[s].name} reached"))
        return GameEnd(None, "balance", f"A tie: {listed(reasons)}.")
    how = ", and ".join(_reasons(state, seats[0], "by reaching"))
    colon = ":" * (not _is_rich(state, seats[0]))
    return GameEnd(seats[0], "balance", f"{state.players[seats[0]].name} wins{colon} {how}.")


def _is_rich(state: PropertyState, seat: int) -> bool:
    target = state.rules.winning_balance
    return target is not None and state.players[seat].cash >= target


def _reasons(state: PropertyState, seat: int, reached: str) -> list[str]:
    rules, other = state.rules, state.players[1 - seat]
    reasons = []
    if _is_rich(state, seat):
        reasons.append(f"{reached} the winning balance of {rules.winning_balance:,}")
    if rules.losing_balance is not None and other.cash <= rules.losing_balance:
        reasons.append(f"{other.name} fell to the losing balance of {rules.losing_balance:,}")
    return reasons


def by_bankruptcy(state: PropertyState) -> GameEnd:
    """The mover cannot pay their debt."""
    (winner,) = winners((), bankrupt=state.mover)
    summary = (
        f"{state.opponent.name} wins: {state.player.name} is bankrupt, "
        f"owing {state.debt:,} with {state.player.cash:,} left."
    )
    return GameEnd(winner, "bankruptcy", summary)


def by_settlement(state: PropertyState) -> GameEnd:
    """The players agree that the higher net worth wins."""
    worth = [state.net_worth(0), state.net_worth(1)]
    if worth[0] == worth[1]:
        return GameEnd(None, "settlement", f"A tie, settled at a net worth of {worth[0]:,} each.")
    winner = worth.index(max(worth))
    summary = f"{state.players[winner].name} wins on net worth, {max(worth):,} to {min(worth):,}."
    return GameEnd(winner, "settlement", summary)


def by_resignation(state: PropertyState, seat: int) -> GameEnd:
    winner, loser = state.players[1 - seat], state.players[seat]
    return GameEnd(1 - seat, "resignation", f"{winner.name} wins: {loser.name} resigned.")
