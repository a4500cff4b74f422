"""The computer player and teacher. It loads the simulator only when it has to look ahead."""

from collections.abc import Sequence

from parlour.core.claims import Speech
from parlour.core.coach import Coach, Hint, HintSteps, Judgement, Scale
from parlour.core.options import Settings
from parlour.core.randomness import Stream
from parlour.games.property.board import FRESH_BOARD, HOUSES, NAMES, holdings
from parlour.games.property.coach import advice, judging, questions, settling
from parlour.games.property.coach.decision import Decision
from parlour.games.property.game_length import endless, settling_is_due
from parlour.games.property.settings import Rules, rules_of
from parlour.games.property.solver import appraise
from parlour.games.property.state import DECISIONS, Position
from parlour.games.property.view import PropertyView

PATIENCE = 20
"""How many turns the computer waits after an offer to settle before it makes one."""

EASY_SLIPS = 0.7
"""How often `easy` makes the worst choice in place of the best."""

_MOVE_WORDS = {"settle": "offer to settle", "accept": "agree to settle", "decline": "play on"}


class PropertyCoach(Coach[PropertyView]):
    """Plays Property at three strengths, and hints and grades. See `Coach` for each method."""

    judges_in_kernels = True

    def warm(self, settings: Settings) -> None:
        if settings["strength"] != "classic" or settings["mode"] != "play":
            rules = rules_of(settings)
            cash, squares = (rules.price(HOUSES[0]),) * 2, (HOUSES[0],) * 2
            appraise(rules, Position(FRESH_BOARD, cash, squares, (False, False), 0, "buy"))

    def move(self, view: PropertyView, strength: str, stream: Stream) -> str:
        if view.phase == "settle":
            return "accept" if settling_is_due(view.rules, view.turn) else "decline"
        if view.phase == "roll":
            due = settling_is_due(view.rules, view.turn) and view.turn - view.last_offer >= PATIENCE
            return "settle" if due else "roll"
        return decide(view.rules, view.position, strength, stream)

    def explain(self, view: PropertyView, move: str) -> str:
        if move == "settle":
            return Speech(settling.NoEndInSight(view.turn))
        if move == "decline":
            return Speech(
                settling.TooEarly(view.turn) if endless(view.rules) else settling.PlayItOut()
            )
        if view.phase not in DECISIONS:
            return Speech()
        decision = Decision.of(view)
        return (
            Speech(questions.no_choice(decision))
            if decision.forced
            else advice.commentary(decision, move)
        )

    def hints(self, view: PropertyView) -> Sequence[Hint]:
        decision = Decision.of(view)
        if view.phase not in DECISIONS:
            return _between_decisions(view)
        if decision.forced:
            return [Hint(Speech(questions.no_choice(decision)), move=view.moves[0])]

        def reason() -> Hint:
            words = advice.plainly(decision, *advice.recommendation(decision).claims)
            return Hint(words, move=advice.own_move(decision))

        def visits() -> Hint:
            return Hint(Speech(advice.VisitsToCome(decision, advice.weigh(decision))))

        question = questions.question(decision)
        if isinstance(question.claims[0], questions.Offer):
            return HintSteps(Hint(question), visits, reason)
        return HintSteps(Hint(question), reason)

    def answer(self, view: PropertyView, move: str) -> str:
        return self.explain(view, move) if move in ("settle", "decline") else ""

    def tip(self, view: PropertyView) -> str:
        decision = Decision.of(view)
        deciding = view.moves and view.phase in DECISIONS and not decision.forced
        return questions.tip(decision) if deciding else Speech()

    def move_words(self, view: PropertyView, move: str) -> str:
        word, _, square = move.partition(" ")
        if view.phase not in DECISIONS or word not in (view.phase, "pass"):
            return _MOVE_WORDS.get(move, move)
        name = NAMES[int(square)] if square else view.here.name
        if word == "pass":
            return f"pass on {'buying' if view.phase == 'buy' else 'renovating'} {name}"
        return f"{view.phase} {name}"

    def judge(self, before: PropertyView, move: str, after: PropertyView) -> Judgement | None:
        return judging.judge(before, move, after)

    def scale(self, view: PropertyView) -> Scale:
        return judging.scale(view)


def decide(rules: Rules, position: Position, strength: str, stream: Stream) -> str:
    """Return the move of a computer of this strength that must buy, renovate or sell.

    `classic` invests in whatever it can afford and sells the cheapest first, so it needs no
    simulator. `easy` draws its slips from `stream`.
    """
    if strength == "classic":
        if position.phase == "sell":
            return f"sell {min(holdings(position.board, position.mover), key=rules.price)}"
        return position.phase
    estimates = appraise(rules, position).estimates
    if strength == "easy" and stream.random() < EASY_SLIPS:
        return estimates[-1].move
    return estimates[0].move


def _between_decisions(view: PropertyView) -> Sequence[Hint]:
    """Return the hints for a seat that must roll, or answer an offer to settle."""
    decision, lead = Decision.of(view), view.net_worth[view.seat] - view.net_worth[1 - view.seat]
    if view.phase == "settle":
        return [Hint(Speech(questions.Settling(lead)), move="accept" if lead > 0 else "decline")]
    if lead > 0 and "settle" in view.moves and settling_is_due(view.rules, view.turn):
        return [Hint(Speech(questions.Settling(lead)), move="settle")]
    return HintSteps(
        Hint(Speech(questions.JustRoll()), move="roll"),
        lambda: Hint(Speech(advice.HowItStands(decision, advice.weigh(decision))), move="roll"),
    )
