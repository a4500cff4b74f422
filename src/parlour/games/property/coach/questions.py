"""What to think about before a move, with no hint of the answer, and what needs no thought.

Tips and first hints are made of these. They need no simulator, so they come at once.
"""

import math
from dataclasses import dataclass

from parlour.core.claims import Claim, Speech
from parlour.core.text import listed, plural
from parlour.games.property.board import ELECTRIC, NAMES, holdings
from parlour.games.property.coach.decision import Decision
from parlour.games.property.game_length import endless
from parlour.games.property.rules import SETTLING_TURN

_FEW_ROLLS = 10
"""This near settling time, the coach allows for play going on beyond it."""


@dataclass(frozen=True)
class Payback(Claim):
    """How many of the rival's visits win back what an investment gives up against them."""

    decision: Decision
    kept: int
    """How much of the price a sale would bring back, where that counts."""
    visits: int | None
    """None where it adds no rent."""

    def words(self) -> str:
        at = self.decision
        deal = f"{_investment(at)} {at.real_cost if self.kept else f'costs {at.cost:,}'}."
        if self.visits is None:
            return f"{deal} It earns no rent."
        rent, about = at.added_rent, "about " * (at.square == ELECTRIC)
        visit = (
            f"When {at.rival} lands there you gain {about}{rent:,.0f}{' more' * (not at.buying)}"
        )
        if not self.visits:
            return f"{deal} {visit}."
        swing = 2 * round(rent)
        total = f"{self.visits:,} × {swing:,} = {self.visits * swing:,}"
        return (
            f"{deal} {visit} and they lose as much, so each visit puts you {about}{swing:,} "
            f"further ahead. It takes {plural(self.visits, 'visit')}"
            f"{f' ({total})' * (self.visits > 1)} to cover the {at.cost - self.kept:,}."
        )


@dataclass(frozen=True)
class Offer(Claim):
    decision: Decision

    def words(self) -> str:
        at = self.decision
        rent = f"{'about ' * (at.square == ELECTRIC)}{at.added_rent:,.0f}"
        return f"{_investment(at)} would bring {rent}{' more' * (not at.buying)} for each visit."


@dataclass(frozen=True)
class TimeToRace(Claim):
    decision: Decision
    needed: int
    """How far the richer player is from the winning balance."""

    def words(self) -> str:
        target = f"{self.decision.rules.winning_balance:,}"
        if self.needed <= 0:
            return f"The winning balance is {target}. Where would paying leave you?"
        return (
            f"A visit comes about once in 10 rolls, and the leader is {self.needed:,} short of "
            f"{target}. Is there time to earn back the cost?"
        )


@dataclass(frozen=True)
class TimeToSettle(Claim):
    decision: Decision
    rolls: int
    """About how many the rival has left before settling time."""

    def words(self) -> str:
        if self.rolls < _FEW_ROLLS:
            return "A visit comes about once in 10 rolls. How much longer will the game go on?"
        return (
            f"A visit comes about once in 10 rolls, and {self.decision.rival} has about "
            f"{self.rolls} rolls left before turn {SETTLING_TURN}. Is there time to earn back "
            "the cost?"
        )


@dataclass(frozen=True)
class CashToSpare(Claim):
    decision: Decision
    left: int
    bill: int

    def words(self) -> str:
        return (
            f"Paying would leave you {self.left:,}, and rent or a penalty could cost you up to "
            f"{self.bill:,}. Can you spare the cash?"
        )


@dataclass(frozen=True)
class WhatASaleDoes(Claim):
    def words(self) -> str:
        return "A sale raises half the price, and you lose that property's rent."


@dataclass(frozen=True)
class WhatToSell(Claim):
    decision: Decision

    def words(self) -> str:
        return (
            f"You need {self.decision.shortfall:,} more. How can you raise enough and keep the "
            "most rent?"
        )


@dataclass(frozen=True)
class NoChoice(Claim):
    decision: Decision
    squares: tuple[int, ...]

    def words(self) -> str:
        names = listed(NAMES[square] for square in self.squares)
        return f"{self.decision.player} has no choice: {names} must be sold to pay the debt."


@dataclass(frozen=True)
class Hopeless(Claim):
    decision: Decision
    most: int
    """The cash after selling everything."""

    def words(self) -> str:
        at = self.decision
        if self.most < at.position.debt:
            why = f"owes {at.position.debt:,} and can raise only {self.most:,} in all"
            return f"{at.player} {why}, so the game is lost whatever is sold."
        return f"Paying this debt loses {at.player} the game, whatever is sold."


@dataclass(frozen=True)
class JustRoll(Claim):
    def words(self) -> str:
        return "There is nothing to buy or sell now, so roll."


@dataclass(frozen=True)
class Settling(Claim):
    """What settling now would bring, to the player with this lead in net worth."""

    lead: int

    def words(self) -> str:
        if self.lead > 0:
            return f"You are {self.lead:,} ahead in net worth, so settling now wins."
        if self.lead < 0:
            return f"You are {-self.lead:,} behind in net worth, so settling now loses. Play on."
        return "You are level in net worth, so settling now is a tie. Play on to try for a win."


def tip(decision: Decision) -> Speech:
    """The sum behind a real decision."""
    if decision.position.phase == "sell":
        return Speech(WhatASaleDoes())
    rules, swing = decision.rules, 2 * round(decision.added_rent)
    kept = decision.resale if endless(rules) or not rules.winning_balance else 0
    visits = math.ceil((decision.cost - kept) / swing) if swing else None
    return Speech(Payback(decision, kept, visits))


def question(decision: Decision) -> Speech:
    """What a real decision turns on."""
    if decision.position.phase == "sell":
        return Speech(WhatToSell(decision))
    rules, position, offer = decision.rules, decision.position, Offer(decision)
    if endless(rules):
        rolls = max(SETTLING_TURN - position.turn, 0) // 2
        return Speech(offer, TimeToSettle(decision, rolls))
    if rules.winning_balance:
        return Speech(offer, TimeToRace(decision, rules.winning_balance - max(position.cash)))
    bill, _ = decision.bills(decision.seat)[0]
    return Speech(offer, CashToSpare(decision, decision.cash - decision.cost, bill))


def no_choice(decision: Decision) -> Claim:
    """Why a forced sale is no decision."""
    owned = holdings(decision.position.board, decision.seat)
    if decision.hopeless:
        return Hopeless(decision, decision.cash + sum(map(decision.rules.sale_value, owned)))
    return NoChoice(decision, owned)


def _investment(at: Decision) -> str:
    return NAMES[at.square] if at.buying else f"Renovating {NAMES[at.square]}"
