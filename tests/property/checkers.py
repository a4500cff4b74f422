"""A checker for each kind of claim that Property's coach makes.

Each asserts what the claim says, and gives the numbers that its words must hold, in order.
"""

import re
from typing import NamedTuple

import pytest
from property import plain

from parlour.core.claims import Speech
from parlour.games.property import rules
from parlour.games.property.board import NAMES
from parlour.games.property.coach import advice, figures, questions, reasons, settling, situation
from parlour.games.property.coach.decision import Decision
from parlour.games.property.game_length import endless
from parlour.games.property.solver import appraise
from parlour.games.property.state import PropertyState

CHECKERS = {}


class Scene(NamedTuple):
    """The true state that a text speaks of, whose text it is, and any move and its outcome."""

    state: PropertyState
    seat: int
    move: str = ""
    after: PropertyState | None = None

    @property
    def found(self):
        return advice.weigh(Decision(self.state.rules, self.state.position, ("", "")))

    @property
    def own_move(self):
        return appraise(self.state.rules, self.state.position).best.move

    def is_close(self, move):
        """Whether the long look cannot tell a move from the best, or the quick look prefers it."""
        found = appraise(self.state.rules, self.state.position, thorough=True)
        unit, places, least = (1, 0, 1) if found.horizon else (100, 1, 0.1)
        gap, margin = (round(unit * figure, places) for figure in found.of(move)[3:5])
        return gap <= max(margin, least) or move == self.own_move


def check(text, scene):
    """Check every claim of a text, and give their types."""
    assert isinstance(text, Speech)
    for claim in text.claims:
        assert claim.__dataclass_params__.frozen
        at = scene
        if scene.move == "roll" and isinstance(claim, questions.NoChoice | questions.Hopeless):
            at = scene._replace(state=scene.after)
        if decision := getattr(claim, "decision", None):
            assert (decision.rules, decision.position) == (at.state.rules, at.state.position)
        if isinstance(claim, figures.Appraised):
            assert claim.appraisal == at.found
        if isinstance(claim, reasons.Reason):
            assert claim.better == at.found.best.move
            assert not at.is_close(claim.worse)
            assert at.move in ("", claim.better, claim.worse)
        expected = CHECKERS[type(claim)](claim, at, at.state)

        assert numbers_in(claim.words()) == pytest.approx(expected or [], abs=0.51), claim
    return {type(claim) for claim in text.claims}


def numbers_in(words):
    unnamed = re.sub(r"(Player|Computer) \d", "", words)
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d+(?:,\d{3})*(?:\.\d)?", unnamed)]


def checks(kind):
    return lambda checker: CHECKERS.setdefault(kind, checker)


def has_choice(state):
    ends = plain.sale_ends(state)
    return len({end.position for end in ends}) > 1 and not all(
        plain.loses(end, state.mover) for end in ends
    )


def is_lost(state):
    return all(plain.loses(end, state.mover) for end in plain.sale_ends(state))


def lead_of(state, seat):
    return state.net_worth(seat) - state.net_worth(1 - seat)


@checks(questions.Payback)
def _(claim, scene, state):
    cost, rent = plain.cost(state), plain.added_rent(state)
    assert claim.kept in (0, plain.resale(state))
    assert NAMES[state.player.square] in claim.words()
    net = cost - claim.kept
    terms = [cost, *[claim.kept, net] * bool(claim.kept)]
    if not rent:
        return terms
    swing = 2 * round(rent)
    visits = next(n for n in range(10**6) if swing * n >= net)
    total = [visits, swing, visits * swing] * (visits > 1)
    return [*terms, rent, *[swing, visits, *total, net] * bool(visits)]


@checks(questions.Offer)
def _(claim, scene, state):
    assert NAMES[state.player.square] in claim.words()
    return [plain.added_rent(state)]


@checks(questions.WhatASaleDoes)
def _(claim, scene, state):
    assert has_choice(state)


@checks(questions.TimeToRace)
def _(claim, scene, state):
    target = state.rules.winning_balance
    short = min(target - player.cash for player in state.players)
    return [10, short, target] if short > 0 else [target]


@checks(questions.TimeToSettle)
def _(claim, scene, state):
    rolls = len(range(state.turn + 1, 60, 2))
    assert endless(state.rules)
    return [10, rolls, 60] if rolls >= 10 else [10]


@checks(questions.CashToSpare)
def _(claim, scene, state):
    return [state.player.cash - plain.cost(state), max(plain.bills(state).values())]


@checks(questions.WhatToSell)
def _(claim, scene, state):
    assert has_choice(state)
    return [state.debt - state.player.cash]


@checks(questions.NoChoice)
def _(claim, scene, state):
    assert list(claim.squares) == plain.owned(state, state.mover)
    assert not any(plain.owned(end, state.mover) for end in plain.sale_ends(state))


@checks(questions.Hopeless)
def _(claim, scene, state):
    assert all(plain.loses(end, state.mover) for end in plain.sale_ends(state))
    most = state.net_worth(state.mover)
    return [state.debt, most] * (most < state.debt)


@checks(questions.JustRoll)
def _(claim, scene, state):
    assert state.phase == "roll"


@checks(questions.Settling)
def _(claim, scene, state):
    winner = rules.apply(state._replace(phase="settle"), "accept").ending.winner
    assert {scene.seat: "wins", None: "tie"}.get(winner, "loses") in claim.words()
    return [abs(lead_of(state, scene.seat))] * (winner is not None)


@checks(figures.Better)
def _(claim, scene, state):
    assert claim.than == scene.move
    assert scene.found.best.value - scene.found.of(scene.move).value > 0
    assert not scene.is_close(scene.move)


@checks(figures.Best)
def _(claim, scene, state):
    assert scene.move in ("", scene.found.best.move)
    assert not any(scene.is_close(other.move) for other in scene.found.prospects[1:])


@checks(figures.CloseCall)
def _(claim, scene, state):
    assert scene.move in ("", scene.found.best.move, *claim.rivals)
    assert claim.rivals
    assert all(map(scene.is_close, claim.rivals))


@checks(figures.Leaning)
def _(claim, scene, state):
    assert scene.found.rivals
    assert scene.found.best.move == scene.own_move
    assert scene.found.best.value == max(each.value for each in scene.found.prospects)


@checks(figures.AnyWillDo)
def _(claim, scene, state):
    close = sum(scene.is_close(move) for move in rules.legal_moves(state))
    assert close == 2 if "Either" in claim.words() else close > 2


@checks(figures.AsGood)
def _(claim, scene, state):
    assert claim.move == scene.move
    assert scene.is_close(scene.move)
    for move in set(rules.legal_moves(state)) - {scene.move}:
        named = claim.decision.action(move).lower() in claim.words().lower()
        assert named == scene.is_close(move)


@checks(figures.Disagrees)
def _(claim, scene, state):
    assert not scene.is_close(scene.move)
    assert state.player.name in claim.words()


@checks(figures.AllButLost)
def _(claim, scene, state):
    assert state.phase == "sell"
    assert scene.found.best.chance < 0.01


def worths(found):
    numbers = [found.horizon] * bool(found.horizon)
    for each in found.prospects:
        if found.horizon:
            numbers += [abs(each.value)] * bool(round(each.value)) + [max(each.margin, 1)]
        else:
            numbers += [100 * each.value] + [100 * each.margin] * (0.001 <= each.value <= 0.999)
    return numbers


@checks(figures.Values)
def _(claim, scene, state):
    best, second, *_ = scene.found.prospects
    unit = 1 if scene.found.horizon else 100
    gap = [unit * (best.value - second.value), max(unit * second.behind_margin, int(unit == 1))]
    if second.clearly_worse:
        printed_gap, printed_margin = numbers_in(claim.words())[-2:]
        assert printed_gap > printed_margin
    if scene.found.horizon:
        sides = [p.value > 0 for p in scene.found.prospects if round(p.value)]
        assert [
            side == "ahead" for side in re.findall(r"(\w+) \(±", claim.words()) if side != "level"
        ] == sides
    return worths(scene.found) + gap * second.clearly_worse


@checks(figures.HowItStands)
def _(claim, scene, state):
    assert state.mover == scene.seat
    return worths(scene.found)


@checks(figures.Margins)
def _(claim, scene, state):
    return [scene.found.games]


@checks(figures.ValueTable)
def _(claim, scene, state):
    (table,) = claim.figures()
    shown = [number for row in table.rows for number in numbers_in(row[1])]
    assert shown == pytest.approx(worths(scene.found)[bool(scene.found.horizon) :], abs=0.51)


def worth_to(seat, under, position):
    found = appraise(under, position, thorough=True)
    return found.best.value if position.mover == seat else (not found.horizon) - found.best.value


@checks(figures.Swing)
def _(claim, scene, state):
    earlier, after, seat = state.decided[scene.seat], scene.after, scene.seat
    level = 0 if claim.in_money else 0.5
    assert (claim.player, claim.rival) == (state.players[seat].name, state.players[1 - seat].name)
    assert claim.was == (worth_to(seat, state.rules, earlier) if earlier else level)
    if scene.move == "roll" and not after.ending and claim.in_money and is_lost(after):
        assert claim.now == lead_of(after, seat)
    elif scene.move == "roll" and not after.ending:
        assert claim.now == worth_to(seat, state.rules, after.position)
    elif state.phase in ("buy", "renovate") or (state.phase == "sell" and has_choice(state)):
        assert claim.now == scene.found.best.value
    elif claim.in_money:
        assert claim.now == lead_of(after, seat)
    else:
        assert (claim.now > level) == (after.ending.winner == seat)
    if claim.in_money:
        return [abs(value) for value in (claim.was, claim.now) if round(value)]
    return [100 * claim.was, 100 * claim.now]


@checks(settling.Dragging)
def _(claim, scene, state):
    assert state.turn >= (60 if endless(state.rules) else 1000)
    return [state.turn]


@checks(settling.TooEarly)
def _(claim, scene, state):
    assert endless(state.rules)
    assert state.turn < 60
    return [state.turn, 60]


@checks(settling.PlayItOut)
def _(claim, scene, state):
    assert not endless(state.rules)


@checks(settling.SettledBehind)
def _(claim, scene, state):
    assert plain.loses(scene.after, scene.seat)
    assert scene.after.ending.cause == "settlement"
    position = state.position._replace(phase="roll")
    finish = worth_to(scene.seat, state.rules, position) if endless(state.rules) else None
    assert claim.finish == finish
    money = [abs(finish)] if finish and round(finish) else []
    return [-lead_of(state, scene.seat), chance_playing_on(scene), *money]


def chance_playing_on(scene):
    state = scene.state
    found = appraise(state.rules, state.position._replace(phase="roll"), thorough=True)
    return min(
        99, 100 * (found.best.chance if state.mover == scene.seat else 1 - found.best.chance)
    )


@checks(settling.DeclinedAhead)
def _(claim, scene, state):
    assert (scene.move, rules.apply(state, "accept").ending.winner) == ("decline", scene.seat)
    return [lead_of(state, scene.seat), chance_playing_on(scene)]


@checks(settling.TakeTheWin)
def _(claim, scene, state):
    assert lead_of(state, scene.seat) > 0


@checks(settling.CheckTheWorth)
def _(claim, scene, state):
    assert lead_of(state, scene.seat) < 0


@checks(settling.LastMove)
def _(claim, scene, state):
    result = {scene.seat: "won", None: "tied"}.get(scene.after.ending.winner, "lost")
    assert claim.words().startswith(f"{state.players[scene.seat].name} {result} ")


@checks(situation.Whereabouts)
def _(claim, scene, state):
    player, (place, _, estate) = state.players[claim.seat], claim.words().partition("owns")
    assert NAMES[player.square] in place
    assert [n for n, name in enumerate(NAMES) if name in estate] == plain.owned(state, claim.seat)
    return [player.cash]


@checks(situation.Facing)
def _(claim, scene, state):
    assert claim.words().startswith(f"Player {state.mover + 1} ")
    assert state.phase in claim.words()
    return [state.debt] * (state.phase == "sell")


@checks(situation.Assumed)
def _(claim, scene, state):
    assert claim.options == ("cash",)


@checks(situation.Estimates)
def _(claim, scene, state):
    assert claim.of_lead == bool(scene.found.horizon)
    return [95]
