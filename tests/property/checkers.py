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
from parlour.games.property.coach import figures, questions, reasons, settling, situation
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
        return appraise(self.state.rules, self.state.position, thorough=True)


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
            assert at.found.of(claim.worse).clearly_worse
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


def lead_of(state, seat):
    return state.net_worth(seat) - state.net_worth(1 - seat)


@checks(questions.Payback)
def _(claim, scene, state):
    cost, rent = plain.cost(state), plain.added_rent(state)
    assert claim.kept in (0, plain.resale(state))
    assert NAMES[state.player.square] in claim.words()
    terms = [cost, *[claim.kept] * bool(claim.kept)]
    if not rent:
        return terms
    visits = next(n for n in range(10**6) if 2 * rent * n >= cost - claim.kept)
    return [*terms, rent, *[visits] * bool(visits)]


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
    assert scene.found.of(scene.move).clearly_worse


@checks(figures.Best)
def _(claim, scene, state):
    assert scene.move in ("", scene.found.best.move)
    assert all(other.behind > other.behind_margin for other in scene.found.prospects[1:])


@checks(figures.CloseCall)
def _(claim, scene, state):
    assert scene.move in ("", scene.found.best.move, *claim.rivals)
    assert claim.rivals
    assert all(p.behind <= p.behind_margin for p in map(scene.found.of, claim.rivals))


@checks(figures.Leaning)
def _(claim, scene, state):
    assert scene.found.rivals


@checks(figures.QuickPick)
def _(claim, scene, state):
    assert claim.move == scene.move == appraise(state.rules, state.position).best.move
    assert scene.found.of(scene.move).clearly_worse


@checks(figures.AllButLost)
def _(claim, scene, state):
    assert state.phase == "sell"
    assert scene.found.best.chance < 0.01


def worths(found):
    unit = 1 if found.horizon else 100
    pairs = ((unit * p.value, max(unit * p.margin, bool(found.horizon))) for p in found.prospects)
    return [found.horizon] * bool(found.horizon) + [number for pair in pairs for number in pair]


@checks(figures.Values)
def _(claim, scene, state):
    best, second, *_ = scene.found.prospects
    unit = 1 if scene.found.horizon else 100
    gap = [unit * (best.value - second.value), unit * second.behind_margin]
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
    if scene.move == "roll" and not after.ending:
        assert claim.now == worth_to(seat, state.rules, after.position)
    elif state.phase in ("buy", "renovate") or (state.phase == "sell" and has_choice(state)):
        assert claim.now == scene.found.best.value
    elif after.ending.cause == "settlement" and claim.in_money:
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
    found = appraise(state.rules, state.position._replace(phase="roll"), thorough=True)
    chance = found.best.chance if state.mover == scene.seat else 1 - found.best.chance
    return [-lead_of(state, scene.seat), 100 * chance]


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
