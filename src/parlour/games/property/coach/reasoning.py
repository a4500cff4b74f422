"""Finding the reason that accounts for what the simulator found, the plainest first."""

import math
from collections.abc import Iterator

from parlour.games.property.board import HOUSES, PROPERTIES
from parlour.games.property.coach import reasons
from parlour.games.property.coach.decision import Decision
from parlour.games.property.coach.reasons import Reason
from parlour.games.property.solver.appraisal import Appraisal

_LAST_LAPS = 3
"""So near the end of a race, whole laps matter more than sums of money."""
_LAST_TURNS = 20
"""A game with fewer turns to go leaves the rival less than one visit to a square."""
_LIKELY = 0.7


def reason_for(at: Decision, appraisal: Appraisal, worse: str) -> Reason:
    """Why the appraisal's best move is better than this one."""
    better = appraisal.best.move
    if at.winner_after(better) == at.seat:
        return reasons.WinsNow(at, better, worse)
    if at.winner_after(worse) == 1 - at.seat:
        return reasons.LosesNow(at, better, worse)
    if at.position.phase == "sell":
        found = _to_sell(at, better, worse)
    else:
        found = _to_pass(at, appraisal) if better == "pass" else _to_invest(at, appraisal)
    return next(found, reasons.PlaysOutBetter(at, better, worse))


def _to_invest(at: Decision, appraisal: Appraisal) -> Iterator[Reason]:
    case = at, at.position.phase, "pass"
    invested, passed = appraisal.of(at.position.phase), appraisal.of("pass")
    rent, kept, rival = _earnings(at, appraisal), _kept(at, appraisal), 1 - at.seat
    if 2 * rent > at.cost - kept:
        yield reasons.RentRepays(*case, rent, kept, appraisal.horizon)
    with_renovation = round(invested.rents[at.seat])
    renovates = at.buying and at.square in HOUSES and with_renovation > rent
    if renovates and 2 * with_renovation > at.cost - kept + at.rules.renovation_cost:
        yield reasons.RenovationRepays(*case, with_renovation, kept, appraisal.horizon)
    if at.added_rent and (laps := _laps(at, appraisal)) and laps[0] == laps[1] <= _LAST_LAPS:
        yield reasons.CostsNoLap(*case, *laps)
    visit = round(at.added_rent + (0 if at.buying else at.usual_rent(at.square)))
    ruinous = _ruin_decides(appraisal, invested.ruin[rival] - passed.ruin[rival])
    if ruinous and at.added_rent and at.position.cash[rival] < 3 * visit:
        yield reasons.RivalIsShort(*case, visit)


def _to_pass(at: Decision, appraisal: Appraisal) -> Iterator[Reason]:
    case = at, "pass", at.position.phase
    invested, passed = appraisal.of(at.position.phase), appraisal.of("pass")
    rent, kept, laps = _earnings(at, appraisal), _kept(at, appraisal), _laps(at, appraisal)
    risky = _ruin_decides(appraisal, invested.ruin[at.seat] - passed.ruin[at.seat])
    if 4 * rent >= at.cost - kept:
        yield from _to_save_up(at, appraisal, rent)
    if risky and 4 * rent >= at.cost - kept:
        yield from _to_keep_cash(at, 1)
    if laps and laps[0] < min(laps[1], _LAST_LAPS):
        yield reasons.CostsALap(*case, *laps)
    if 2 * rent < at.cost - kept:
        broke, turns = _nearly_out(at, appraisal), max(round(appraisal.turns), 1)
        soon = broke is not None or turns < _LAST_TURNS
        if soon and rent < at.added_rent and not appraisal.horizon:
            yield reasons.EndsSoon(*case, rent, kept, None, broke, turns)
        yield reasons.RentFallsShort(*case, rent, kept, appraisal.horizon)
    if risky:
        yield from _to_keep_cash(at, 1)
        yield from _to_keep_cash(at, 2)
    if laps and laps[0] < laps[1]:
        yield reasons.CostsALap(*case, *laps)


def _to_keep_cash(at: Decision, times: int) -> Iterator[Reason]:
    """A bill that the cash covers this many times after passing, and not after paying."""
    for bill, where in at.bills(at.seat):
        if at.cash - at.cost < times * bill <= at.cash:
            yield reasons.ThinCash(at, "pass", at.position.phase, bill, where, times)


def _nearly_out(at: Decision, appraisal: Appraisal) -> int | None:
    """The seat that one bill could finish, and that is likely to be ruined, if there is one."""
    for seat, ruin in enumerate(appraisal.best.ruin):
        spare = at.net_worth(seat) - (at.rules.losing_balance or 0)
        if ruin > _LIKELY and spare < at.bills(seat)[0][0]:
            return seat
    return None


def _to_save_up(at: Decision, appraisal: Appraisal, rent: int) -> Iterator[Reason]:
    """A better property that the cash would buy, if in the simulated games that really paid."""
    invested, passed = appraisal.of(at.position.phase), appraisal.of("pass")
    for wanted in sorted(PROPERTIES, key=at.usual_rent, reverse=True):
        within_reach = at.cash - at.cost < at.rules.price(wanted) <= at.cash
        better = at.position.board[wanted].owner is None and at.usual_rent(wanted) > at.added_rent
        gain = passed.rent_leads[wanted] - invested.rent_leads[wanted]
        if within_reach and better and gain > rent / 5:
            yield reasons.SavesUp(at, "pass", at.position.phase, wanted)


def _to_sell(at: Decision, better: str, worse: str) -> Iterator[Reason]:
    sold, kept = (int(move.split()[1]) for move in (better, worse))
    if at.usual_rent(sold) < at.usual_rent(kept):
        yield reasons.KeepsRent(at, better, worse)
    if at.rules.sale_value(kept) < at.shortfall <= at.rules.sale_value(sold):
        yield reasons.OneSaleIsEnough(at, better, worse)
    if at.rules.sale_value(kept) < at.rules.sale_value(sold):
        yield reasons.RaisesMore(at, better, worse)


def _earnings(at: Decision, appraisal: Appraisal) -> int:
    """The rent that this investment alone should earn, without any later renovation."""
    invested = appraisal.of(at.position.phase)
    if at.square in HOUSES:
        return round(invested.visits * at.added_rent)
    return round(invested.rents[at.seat])


def _kept(at: Decision, appraisal: Appraisal) -> int:
    """A sale value counts in net worth and against bankruptcy, but not in a race."""
    return at.resale if appraisal.horizon or not at.rules.winning_balance else 0


def _laps(at: Decision, appraisal: Appraisal) -> tuple[int, int] | None:
    target, wage = at.rules.winning_balance, at.rules.passing_bonus
    if appraisal.horizon or not target or not wage or at.cash >= target:
        return None
    return math.ceil((target - at.cash) / wage), math.ceil((target - at.cash + at.cost) / wage)


def _ruin_decides(appraisal: Appraisal, more_ruin: float) -> bool:
    """Whether running out of money accounts for most of the gap between the two moves."""
    best, other = appraisal.prospects
    return more_ruin > max(best.chance - other.chance, 0) / 2 and not appraisal.horizon
