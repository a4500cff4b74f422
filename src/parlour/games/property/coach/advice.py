"""Decisions and their appraisals, in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.core.blocks import Table
from parlour.core.text import listed, percent, plural
from parlour.games.property.board import NAMES, Deed, holdings
from parlour.games.property.screens import rent_words
from parlour.games.property.settings import Rules
from parlour.games.property.solver.appraisal import Appraisal, Prospect
from parlour.games.property.state import Position


class Commentary(NamedTuple):
    """What can be said of one position."""

    rules: Rules
    position: Position
    names: Sequence[str]
    appraisal: Appraisal

    @property
    def _square(self) -> int:
        return self.position.square[self.position.mover]

    @property
    def _rival(self) -> str:
        return self.names[1 - self.position.mover]

    def action(self, move: str) -> str:
        """A move as the subject of a sentence: `buying Castle`."""
        word, _, square = move.partition(" ")
        if word == "pass":
            return "passing"
        verb = {"buy": "buying", "renovate": "renovating", "sell": "selling"}[word]
        return f"{verb} {NAMES[int(square) if square else self._square]}"

    def question(self) -> str:
        """What to think about, with no hint of the answer."""
        if self.position.phase == "sell":
            return (
                "Each sale raises half the price, and its rent stops. Which property earns least "
                "for the cash that it would raise? Can one sale cover the debt?"
            )
        left = plural(round(self.appraisal.turns), "turn")
        length = (
            f"Count on {left} more" if self.appraisal.horizon else f"The game has about {left} left"
        )
        return (
            f"{length}. Half of them are {self._rival}'s, and about 1 in 10 of those ends on "
            f"{NAMES[self._square]}. Will the rent pay back the {self._cost():,} in time?"
        )

    def reasons(self) -> str:
        """The facts that the choice turns on."""
        if self.position.phase == "sell":
            return self._sale_reasons()
        return " ".join(filter(None, (self._return(), self._denial(), self._risk())))

    def _cost(self) -> int:
        if self.position.phase == "buy":
            return self.rules.price(self._square)
        return self.rules.renovation_cost

    def _return(self) -> str:
        seat, phase, name = self.position.mover, self.position.phase, NAMES[self._square]
        rent = self.appraisal.of(phase).rents[seat]
        if phase == "buy":
            back = self.rules.sale_value(self._square)
            kept = f" ({back:,} of it stays in net worth)" if self.appraisal.horizon else ""
            deal = f"{name} costs {self._cost():,}{kept} and should earn about {rent:,.0f} in rent"
        else:
            plain, raised = (self.rules.rent(self._square, Deed(seat, it)) for it in (False, True))
            extra = rent * (raised - plain) / raised
            deal = f"Renovating costs {self._cost():,} and should add about {extra:,.0f} in rent"
        return f"{deal}, which counts double because {self._rival} pays it."

    def _denial(self) -> str:
        lost = self.appraisal.of("pass").rents[1 - self.position.mover]
        if self.position.phase != "buy" or round(lost) <= self._cost() / 10:
            return ""
        return f"Passing lets {self._rival} buy it, and collect about {lost:,.0f} on average."

    def _risk(self) -> str:
        rules, position = self.rules, self.position
        spare = position.cash[position.mover] - self._cost()
        target = rules.winning_balance
        if target and spare < target <= position.cash[position.mover]:
            return f"Keeping the cash reaches {target:,} right now."
        rents = (
            rules.rent(square, position.board[square], rules.die_faces)
            for square in holdings(position.board, 1 - position.mover)
        )
        worst = max((rules.penalty_max, *rents))
        if spare >= worst:
            return ""
        return f"Paying leaves {spare:,} in cash, and one bad roll can cost {worst:,}."

    def _sale_reasons(self) -> str:
        rules, position = self.rules, self.position
        offers = (
            f"{NAMES[square]} raises {rules.sale_value(square):,} and gives up a rent of "
            f"{rent_words(square, rules.rent(square, position.board[square]))}."
            for square in holdings(position.board, position.mover)
        )
        short = position.debt - position.cash[position.mover]
        return " ".join((f"The debt needs {short:,} more.", *offers))

    def worth(self, prospect: Prospect) -> str:
        """A value with its margin: `52.1% ± 1.2`, or `+40 ± 12`."""
        if self.appraisal.horizon:
            return f"{prospect.value:+z,.0f} ± {prospect.margin:,.0f}"
        return f"{percent(prospect.value)} ± {max(100 * prospect.margin, 0.1):.1f}"

    def measure(self) -> str:
        """What the values are."""
        if self.appraisal.horizon:
            return f"Lead in net worth after {self.appraisal.horizon} more turns"
        return "Chance of winning"

    def values(self) -> str:
        """What every choice is worth."""
        worths = (
            f"{self.worth(each)} by {self.action(each.move)}" for each in self.appraisal.prospects
        )
        return f"{self.measure()}: {', '.join(worths)}."

    def gap(self, prospect: Prospect) -> str:
        """How far a move is behind the best."""
        if self.appraisal.horizon:
            return f"{prospect.behind:z,.0f} ± {prospect.behind_margin:,.0f}"
        return f"{100 * prospect.behind:z.1f} ± {100 * prospect.behind_margin:.1f} points"

    def verdict(self) -> str:
        """Which choice is best, or which are too close to call."""
        best, *others = self.appraisal.prospects
        action = self.action(best.move)
        if not others:
            return sentence(f"{action} is the only choice")
        if rivals := self.appraisal.rivals:
            close = listed([action, *(self.action(rival.move) for rival in rivals)])
            return sentence(f"{close} are too close to call. The coach leans to {action}")
        return sentence(f"{action} is best, by {self.gap(others[0])}")

    def table(self) -> Table:
        """Every choice, its value and how far it is behind."""
        best = self.appraisal.best
        rows = tuple(
            (each.move, self.worth(each), "" if each is best else self.gap(each))
            for each in self.appraisal.prospects
        )
        title = f"{plural(self.appraisal.games, 'simulated game')} each, on the same dice"
        return Table(title, ("Move", self.measure(), "Behind by"), rows)


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
