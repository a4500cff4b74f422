"""What the simulator found: which move is better, and the figures and margins behind that."""

from dataclasses import dataclass

from parlour.core.blocks import Block, Table
from parlour.core.claims import Claim
from parlour.core.text import capital, listed, percent, plural
from parlour.games.property.coach.decision import Decision
from parlour.games.property.solver.appraisal import Appraisal, Prospect


@dataclass(frozen=True)
class Appraised(Claim):
    decision: Decision
    appraisal: Appraisal

    @property
    def _best(self) -> str:
        return self.decision.action(self.appraisal.best.move)

    def _worth(self, prospect: Prospect) -> str:
        """A value with its margin: `52.1% ± 1.2`, or `about 40 ahead (± 12)`."""
        if self.appraisal.horizon:
            return f"{standing(prospect.value)} (± {max(prospect.margin, 1):,.0f})"
        if not 0.001 <= prospect.value <= 0.999:
            return f"about {prospect.value:.0%}"
        return f"{percent(prospect.value)} ± {max(100 * prospect.margin, 0.1):.1f}"

    def _gap(self, prospect: Prospect) -> str:
        """How far a move is behind the best."""
        gap, margin = rounded_gap(self.appraisal, prospect)
        if self.appraisal.horizon:
            return f"{gap:,.0f} ± {margin:,.0f}"
        return f"{gap:.1f}% ± {margin:.1f}"

    def _outlook(self, worths: str) -> str:
        player, turns = self.decision.player, self.appraisal.horizon
        if turns:
            return f"In net worth after {turns} more turns, {player} should be {worths}."
        return f"{player}'s chance of winning is {worths}."


@dataclass(frozen=True)
class Better(Appraised):
    """The best move is clearly better than this one."""

    than: str

    def words(self) -> str:
        return f"{capital(self._best)} is better than {self.decision.action(self.than)}."


@dataclass(frozen=True)
class Best(Appraised):
    """The best move is clearly better than every other."""

    def words(self) -> str:
        if len(self.appraisal.prospects) > 2:
            return f"{capital(self._best)} is best."
        other = self.decision.action(self.appraisal.prospects[1].move)
        return f"{capital(self._best)} is better than {other}."


@dataclass(frozen=True)
class CloseCall(Appraised):
    """The best move is not clearly better than these."""

    rivals: tuple[str, ...]

    def words(self) -> str:
        moves = listed([self._best, *map(self.decision.action, self.rivals)])
        return f"{capital(moves)} are too close to call."


@dataclass(frozen=True)
class Leaning(Appraised):
    def words(self) -> str:
        return f"The coach leans to {self._best}."


@dataclass(frozen=True)
class AnyWillDo(Appraised):
    def words(self) -> str:
        return "Either will do." if len(self.appraisal.rivals) == 1 else "Any of them will do."


@dataclass(frozen=True)
class AsGood(Appraised):
    """This move is one of those that are too close to call."""

    move: str

    def words(self) -> str:
        close = (self.appraisal.best, *self.appraisal.rivals)
        others = (self.decision.action(each.move) for each in close if each.move != self.move)
        return f"{capital(listed(others, 'or'))} would have been about as good."


@dataclass(frozen=True)
class Disagrees(Appraised):
    def words(self) -> str:
        return f"The coach disagrees with {self.decision.player}."


@dataclass(frozen=True)
class AllButLost(Appraised):
    def words(self) -> str:
        return f"Whatever is sold, {self.decision.player} has almost no chance of winning."


@dataclass(frozen=True)
class Values(Appraised):
    def words(self) -> str:
        at, (_, second, *_) = self.decision, self.appraisal.prospects
        worths = listed(
            f"{self._worth(p)} by {at.action(p.move)}" for p in self.appraisal.prospects
        )
        gap = f"On the same dice, {self._best} is ahead by {self._gap(second)}."
        if not second.clearly_worse:
            gap = f"Between {self._best} and {at.action(second.move)}, it is too close to call."
        return f"{self._outlook(worths)} {gap}"


@dataclass(frozen=True)
class HowItStands(Appraised):
    """How the game stands where there is nothing to decide."""

    def words(self) -> str:
        return self._outlook(self._worth(self.appraisal.best))


@dataclass(frozen=True)
class Margins(Appraised):
    def words(self) -> str:
        games = plural(self.appraisal.games, "simulated game")
        return f"That comes from {games} each, and ± says how far off a figure may be."


@dataclass(frozen=True)
class ValueTable(Appraised):
    """Every choice, its value and how far it is behind, with no words."""

    def words(self) -> str:
        return ""

    def figures(self) -> tuple[Block, ...]:
        close, turns = {rival.move for rival in self.appraisal.rivals}, self.appraisal.horizon
        rows = tuple(
            (
                self.decision.action(each.move),
                self._worth(each),
                self._gap(each) if each.clearly_worse else "too close" * (each.move in close),
            )
            for each in self.appraisal.prospects
        )
        title = f"{plural(self.appraisal.games, 'simulated game')} each, on the same dice"
        measure = f"Net worth in {turns} turns" if turns else "Chance of winning"
        return (Table(title, ("Choice", measure, "Worse by"), rows),)


@dataclass(frozen=True)
class Swing(Claim):
    """What the dice and the rival did to a player's prospects since their last decision."""

    player: str
    rival: str
    was: float
    now: float
    in_money: bool

    def words(self) -> str:
        cause = f"The dice and {self.rival}'s play had taken {self.player}'s"
        if self.in_money:
            return f"{cause} likely finish from {standing(self.was)} to {standing(self.now)}."
        return f"{cause} chance of winning from about {self.was:.0%} to about {self.now:.0%}."


def rounded_gap(appraisal: Appraisal, prospect: Prospect) -> tuple[float, float]:
    """How far a move is behind the best, and the margin of that, as they are printed."""
    unit, places, least = (1, 0, 1) if appraisal.horizon else (100, 1, 0.1)
    margin = max(unit * prospect.behind_margin, least)
    return round(unit * prospect.behind, places), round(margin, places)


def standing(value: float) -> str:
    """A lead in net worth, in words."""
    if not round(value):
        return "level"
    return f"about {abs(value):,.0f} {'ahead' if value > 0 else 'behind'}"
