"""The computer player and teacher. It loads the simulator only when it has to look ahead."""

from collections.abc import Sequence

from parlour.core.coach import Coach, Hint, Judgement, Scale
from parlour.core.options import Settings
from parlour.core.randomness import Stream
from parlour.games.property.board import FRESH_BOARD, HOUSES
from parlour.games.property.coach import players
from parlour.games.property.coach.advice import Commentary, sentence
from parlour.games.property.game_length import LONG_GAME, endless
from parlour.games.property.rules import SETTLING_TURN
from parlour.games.property.settings import rules_of
from parlour.games.property.solver import appraise
from parlour.games.property.solver.appraisal import Prospect
from parlour.games.property.state import DECISIONS, Position
from parlour.games.property.view import PropertyView

GRADES = (0.02, 0.05, 0.10)
"""The chance of winning that an inaccuracy, a mistake and a blunder give up, at least."""
PATIENCE = 20
"""How many turns the computer waits after an offer to settle before it makes one."""


class PropertyCoach(Coach[PropertyView]):
    def warm(self, settings: Settings) -> None:
        if settings["strength"] != "classic" or settings["mode"] != "play":
            rules = rules_of(settings)
            cash, squares = (rules.price(HOUSES[0]),) * 2, (HOUSES[0],) * 2
            appraise(rules, Position(FRESH_BOARD, cash, squares, (False, False), 0, "buy"))

    def move(self, view: PropertyView, strength: str, stream: Stream) -> str:
        if view.phase == "settle":
            return "accept" if view.turn >= SETTLING_TURN else "decline"
        if view.phase == "roll":
            return "settle" if _time_to_settle(view) else "roll"
        return players.decide(view.rules, view.position, strength, stream)

    def explain(self, view: PropertyView, move: str) -> str:
        if move == "settle":
            return "This game is not going to end by itself, so net worth should decide it."
        if move == "decline":
            return f"The computer agrees to settle only from turn {SETTLING_TURN} on."
        if view.phase not in DECISIONS or len(view.moves) == 1:
            return ""
        advice = _advice(view)
        return f"{advice.reasons()} {_comment(view, advice, move)}"

    def hints(self, view: PropertyView) -> Sequence[Hint]:
        if view.phase == "settle":
            return [_settling_hint(view)]
        advice = _advice(view)
        best = advice.appraisal.best
        if view.phase not in DECISIONS:
            standing = f"{advice.measure()}: {advice.worth(best)}."
            return [Hint(f"There is nothing to decide, so roll. {standing}", move="roll")]
        answer = Hint(f"{advice.values()} {advice.verdict()}", move=best.move)
        return [Hint(advice.question()), Hint(advice.reasons()), answer]

    def tip(self, view: PropertyView) -> str:
        return _advice(view).question() if view.phase in DECISIONS and view.moves[1:] else ""

    def judge(self, before: PropertyView, move: str, after: PropertyView) -> Judgement | None:
        """Luck is all that has changed since the player's previous decision, or the start.

        That is the dice, and any slips by the opponent. A roll is judged only if it is the last.
        """
        if before.phase not in DECISIONS:
            return self._judge_last_roll(before, after) if move == "roll" and after.ending else None
        advice = _advice(before)
        best, chosen = advice.appraisal.best, advice.appraisal.of(move)
        worse = _is_error(before, chosen)
        luck = best.value - _value_before(before)
        if after.ending:
            luck += _final_value(after) - chosen.value
        return Judgement(
            loss=chosen.behind if worse else 0,
            luck=luck,
            course=_points(after) if after.ending else chosen.chance,
            comment=f"{_comment(before, advice, move)} {advice.reasons() if worse else ''}".strip(),
            better=best.move if worse else "",
            exact=False,
        )

    def _judge_last_roll(self, before: PropertyView, after: PropertyView) -> Judgement:
        luck = _final_value(after) - _value_before(before)
        return Judgement(0, luck, _points(after), "The dice decided the rest.", exact=False)

    def scale(self, view: PropertyView) -> Scale:
        if stake := _stake(view):
            inaccuracy, mistake, blunder = (stake * grade for grade in GRADES)
            return Scale("money", inaccuracy, mistake, blunder, "Chance of finishing ahead")
        return Scale("chance", *GRADES, "Chance of winning")


def _time_to_settle(view: PropertyView) -> bool:
    due = view.turn >= (SETTLING_TURN if endless(view.rules) else LONG_GAME)
    return due and view.turn - view.last_offer >= PATIENCE


def _settling_hint(view: PropertyView) -> Hint:
    lead = view.net_worth[view.seat] - view.net_worth[1 - view.seat]
    if lead > 0:
        return Hint(f"You are {lead:,} ahead in net worth, so accepting wins.", move="accept")
    result = f"loses by {-lead:,}" if lead else "is a tie"
    return Hint(f"Accepting {result}. Decline, and you can still win.", move="decline")


def _advice(view: PropertyView) -> Commentary:
    names = [player.name for player in view.players]
    appraisal = appraise(view.rules, view.position, thorough=True)
    return Commentary(view.rules, view.position, names, appraisal)


def _is_error(view: PropertyView, chosen: Prospect) -> bool:
    """Whether a move is clearly worse than another, and is not what `best` itself would play."""
    return chosen.clearly_worse and chosen.move != appraise(view.rules, view.position).best.move


def _comment(view: PropertyView, advice: Commentary, move: str) -> str:
    """How a move compares with the best one."""
    best, chosen = advice.appraisal.best, advice.appraisal.of(move)
    if chosen is best:
        return advice.verdict()
    this, other = advice.action(move), advice.action(best.move)
    if _is_error(view, chosen):
        return sentence(f"{other} is better than {this}, by {advice.gap(chosen)}")
    if chosen.clearly_worse:
        return sentence(f"{this} is the coach's own pick; only a long look prefers {other}")
    return sentence(f"{this} and {other} are too close to call")


def _stake(view: PropertyView) -> float:
    from parlour.games.property.solver.tactics import tactics_for

    return tactics_for(view.rules).goal.stake


def _value_before(view: PropertyView) -> float:
    """What the game was worth to this seat after its previous decision, or before any."""
    stake = _stake(view)
    if view.decided is None:
        return 0 if stake else 0.5
    value = appraise(view.rules, view.decided, thorough=True).best.value
    return value if view.decided.mover == view.seat else (0 if stake else 1) - value


def _points(view: PropertyView) -> float:
    winner = view.ending.winner if view.ending else None
    return 0.5 if winner is None else float(winner == view.seat)


def _final_value(view: PropertyView) -> float:
    stake = _stake(view)
    if view.ending and view.ending.cause == "settlement" and stake:
        return view.net_worth[view.seat] - view.net_worth[1 - view.seat]
    return stake * (2 * _points(view) - 1) if stake else _points(view)
