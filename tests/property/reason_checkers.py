"""The checkers of the coach's reasons. Each also asserts that it argues for the better move."""

from statistics import fmean

import pytest
from property import plain
from property.checkers import check, checks

from parlour.core.claims import Speech
from parlour.games.property import rules
from parlour.games.property.board import NAMES
from parlour.games.property.coach import reasons


@checks(reasons.Moral)
def _(claim, scene, state):
    assert claim.reason.worse == scene.move
    check(Speech(claim.reason), scene)


@checks(reasons.Gist)
def _(claim, scene, state):
    assert claim.reason.better == scene.move
    check(Speech(claim.reason), scene)


@checks(reasons.WinsNow)
def _(claim, scene, state):
    assert rules.apply(state, claim.better).ending.winner == state.mover
    assert not plain.loses(rules.apply(state, claim.worse), 1 - state.mover)
    return [state.rules.winning_balance] * ("Keeping" in claim.words())


@checks(reasons.LosesNow)
def _(claim, scene, state):
    assert plain.loses(rules.apply(state, claim.worse), state.mover)
    assert not plain.loses(rules.apply(state, claim.better), state.mover)


def rent_and_price(claim, scene, state):
    """The numbers of the earnings, the cost that they are set against, and its numbers."""
    invested = scene.found.of(state.phase)
    rent = invested.visits * plain.added_rent(state)
    if state.player.square == 2 or isinstance(claim, reasons.RenovationRepays):
        rent = invested.rents[state.mover]
    assert claim.rent == pytest.approx(rent, abs=0.51)
    assert claim.kept in (0, plain.resale(state))
    net, turns = plain.cost(state) - claim.kept, scene.found.horizon
    earnings = [claim.rent] * bool(claim.rent) + [turns] * bool(turns)
    return earnings, net, [plain.cost(state), claim.kept, net] if claim.kept else [net]


@checks(reasons.RentRepays)
def _(claim, scene, state):
    earnings, net, price = rent_and_price(claim, scene, state)
    assert claim.better == state.phase
    assert 2 * claim.rent > net
    cost = plain.cost(state)
    return earnings + ([cost] if claim.rent > cost else [2 * claim.rent, *price])


@checks(reasons.RentFallsShort)
def _(claim, scene, state):
    earnings, net, price = rent_and_price(claim, scene, state)
    assert claim.better == "pass"
    assert 2 * claim.rent < net
    return earnings + ([2 * claim.rent, *price] if claim.rent else [plain.cost(state)])


@checks(reasons.RenovationRepays)
def _(claim, scene, state):
    earnings, net, price = rent_and_price(claim, scene, state)
    assert claim.better == "buy"
    assert state.player.square not in (2, 7)
    assert 2 * claim.rent > net + state.rules.renovation_cost
    return [*earnings, 2 * claim.rent, *price, state.rules.renovation_cost]


@checks(reasons.EndsSoon)
def _(claim, scene, state):
    earnings, net, _ = rent_and_price(claim, scene, state)
    assert claim.better == "pass"
    assert 2 * claim.rent < net
    if claim.broke is None:
        assert scene.found.turns < 20
        return [max(scene.found.turns, 1), *earnings, plain.cost(state)]
    spare = state.net_worth(claim.broke) - (state.rules.losing_balance or 0)
    assert spare < max(plain.bills(state._replace(mover=claim.broke)).values())
    assert scene.found.best.ruin[claim.broke] > 0.7
    return [state.players[claim.broke].cash, *earnings, plain.cost(state)]


@checks(reasons.RivalIsShort)
def _(claim, scene, state):
    rival, after = 1 - state.mover, rules.apply(state, state.phase)
    assert claim.better == state.phase
    assert scene.found.best.ruin[rival] > scene.found.of("pass").ruin[rival]
    assert state.opponent.cash < 3 * claim.rent
    return [state.opponent.cash, fmean(plain.rents(after, state.player.square))]


@checks(reasons.ThinCash)
def _(claim, scene, state):
    bill, left = claim.bill, state.player.cash - plain.cost(state)
    assert claim.better == "pass"
    assert scene.found.of(state.phase).ruin[state.mover] > scene.found.best.ruin[state.mover]
    if claim.where == 6:
        assert state.rules.penalty_min <= bill <= plain.bills(state)[6]
    else:
        assert state.board[claim.where].owner == 1 - state.mover
        assert bill in plain.rents(state, claim.where)
    assert left < bill * (2 if "twice" in claim.words() else 1) <= state.player.cash
    return [plain.cost(state), *[left] * bool(left), bill, state.player.cash]


@checks(reasons.SavesUp)
def _(claim, scene, state):
    left, price = state.player.cash - plain.cost(state), plain.price(state, claim.wanted)
    assert claim.better == "pass"
    assert rules.apply(state, state.phase).board[claim.wanted].owner is None
    passed, paid = (scene.found.of(move).rent_leads for move in ("pass", state.phase))
    assert passed[claim.wanted] > paid[claim.wanted]
    assert left < price <= state.player.cash
    assert fmean(plain.rents(state, claim.wanted)) > plain.added_rent(state)
    return [plain.cost(state), left, price]


def laps_of(state):
    return [plain.laps(state, state.player.cash - paid) for paid in (0, plain.cost(state))]


@checks(reasons.CostsALap)
def _(claim, scene, state):
    keeping, paying = laps_of(state)
    assert claim.better == "pass"
    assert keeping < paying
    return [keeping, state.rules.winning_balance, plain.cost(state), paying]


@checks(reasons.CostsNoLap)
def _(claim, scene, state):
    keeping, paying = laps_of(state)
    assert (claim.better, keeping) == (state.phase, paying)
    return [keeping, state.rules.winning_balance, plain.cost(state)]


def squares_of(claim):
    sold, kept = int(claim.better[-1]), int(claim.worse[-1])
    assert claim.words().index(NAMES[sold]) < claim.words().index(NAMES[kept])
    return sold, kept


@checks(reasons.KeepsRent)
def _(claim, scene, state):
    sold, kept = (fmean(plain.rents(state, square)) for square in squares_of(claim))
    assert sold < kept
    return [sold, kept]


@checks(reasons.OneSaleIsEnough)
def _(claim, scene, state):
    assert rules.apply(state, claim.better).phase != "sell"
    assert rules.apply(state, claim.worse).phase == "sell"
    return [state.debt - state.player.cash, plain.price(state, squares_of(claim)[1]) // 2]


@checks(reasons.RaisesMore)
def _(claim, scene, state):
    sold, kept = (plain.price(state, square) // 2 for square in squares_of(claim))
    assert sold > kept
    return [sold, kept]


@checks(reasons.PlaysOutBetter)
def _(claim, scene, state):
    assert scene.found.of(claim.better).value > scene.found.of(claim.worse).value
