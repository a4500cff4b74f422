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
        """A value with its margin: `52.1% ± 1.2`, or `+40 ± 12`."""
        if self.appraisal.horizon:
            return f"{prospect.value:+z,.0f} ± {max(prospect.margin, 1):,.0f}"
        return f"{percent(prospect.value)} ± {max(100 * prospect.margin, 0.1):.1f}"

    def _gap(self, prospect: Prospect) -> str:
        """How far a move is behind the best."""
        if self.appraisal.horizon:
            places = 0 if prospect.behind_margin >= 1 else 1
            return f"{prospect.behind:z,.{places}f} ± {prospect.behind_margin:,.{places}f}"
        return f"{100 * prospect.behind:z.1f}% ± {100 * prospect.behind_margin:.1f}"

    @property
    def _measure(self) -> str:
        if self.appraisal.horizon:
            return f"lead in net worth after {self.appraisal.horizon} more turns"
        return "chance of winning"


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
class QuickPick(Appraised):
    """The move that the computer itself would play, although a longer look finds a better."""

    move: str

    def words(self) -> str:
        return (
            f"{capital(self.decision.action(self.move))} is no error: it is the coach's own first "
            f"choice, and only a much longer look prefers {self._best}."
        )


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
            gap = "The gap is small enough to be down to the dice."
        return f"{at.player}'s {self._measure} is {worths}. {gap}"


@dataclass(frozen=True)
class HowItStands(Appraised):
    """How the game stands where there is nothing to decide."""

    def words(self) -> str:
        return f"{self.decision.player}'s {self._measure} is {self._worth(self.appraisal.best)}."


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
        rows = tuple(
            (
                self.decision.action(each.move),
                self._worth(each),
                "" if each is self.appraisal.best else self._gap(each),
            )
            for each in self.appraisal.prospects
        )
        title = f"{plural(self.appraisal.games, 'simulated game')} each, on the same dice"
        return (Table(title, ("Choice", capital(self._measure), "Behind by"), rows),)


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
            return f"{cause} likely finish from {_lead(self.was)} to {_lead(self.now)}."
        return f"{cause} chance of winning from about {self.was:.0%} to about {self.now:.0%}."


def _lead(value: float) -> str:
    if not round(value):
        return "level"
    return f"about {abs(value):,.0f} {'ahead' if value > 0 else 'behind'}"
