"""What a game's computer player and teacher must do. A coach sees views, never a state.

Every text here may be a `Speech`, and in the built-in games it is. Its marks and figures are then
shown with it, and its `why` is one action away.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from parlour.core.blocks import Mark, Odds
from parlour.core.claims import why_of
from parlour.core.options import Settings
from parlour.core.pace import Obstacle
from parlour.core.randomness import Stream

V = TypeVar("V")

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


@dataclass(frozen=True)
class Hint:
    """One step of help. `move` is set once the hint gives the move away."""

    text: str
    marks: tuple[Mark, ...] = ()
    move: str = ""

    @property
    def why(self) -> tuple[str, ...]:
        """The paragraphs of proof or figures that its text leaves out, if any."""
        return why_of(self.text)


class HintSteps(Sequence[Hint]):
    """A sequence of hints, each given as a Hint or as a function that makes one.

    A function is called only when its step is read, so no hint waits for a slower, later one.
    """

    def __init__(self, *steps: Hint | Callable[[], Hint]) -> None:
        self._steps = steps

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: Any) -> Any:
        step = self._steps[index]
        if isinstance(index, slice):
            return HintSteps(*step)
        return step if isinstance(step, Hint) else step()


@dataclass(frozen=True)
class Stakes:
    """What a move did to the chance of winning, where its loss does not tell all of that."""

    fatal: bool = False
    """Whether this very move lost the game, as opening a mine does."""
    chance_lost: float | None = None
    """In a game with a limit on tries, the chance of winning in time that it gave up."""
    least_grade: Grade = "best"
    """The mildest grade that it can get, however small its loss."""


@dataclass(frozen=True)
class LuckDetail:
    """What a review needs to describe a move's luck, where the figure alone would mislead."""

    ordinary: bool = False
    """Whether it turned out much as anyone would expect, so that "unlucky" would be too strong."""
    fluke: bool = False
    """Whether it won at long odds, which is lucky even where the game would have been won later."""
    came: str = ""
    """Such as `before it`, where the luck was not the move's own outcome."""


@dataclass(frozen=True)
class Wording:
    """What a coach may say about a move besides its comment."""

    remark: str | None = None
    """What `teach` mode says at once, where the comment would spoil what is still to be found."""
    lesson: str = ""
    """For an error, advice for the next game: one imperative sentence of at most 20 words."""
    when: str = ""
    """Such as `on turn 72`, in a game whose own count differs from the review's."""
    praise: str = ""
    """For a sound move, what was done well, in at most 11 words: `you found the only code left`."""
    merit: int = 0
    """How hard that was. A review opens with the praise of most merit."""


@dataclass(frozen=True)
class Judgement:
    """A move, measured against the best move from the same view.

    Only the first four fields are needed. The rest refine the review and practice.
    """

    loss: float
    """What the move gave up, in the unit of the coach's `Scale`. Exactly 0 for a best move."""
    luck: float
    """How much better the move turned out than could be expected, in the same unit."""
    course: float
    """How well the game stands afterwards, from 0 to 1, for the review's chart."""
    comment: str
    """For the review, where it is shown beside the position before the move."""
    better: str = ""
    """The best move, where that is another one."""
    exact: bool = True
    """False if the loss is an estimate."""
    _: KW_ONLY
    clear: bool = False
    """For an error that is not `exact`, whether the loss is beyond the estimate's margin."""
    evident: bool = True
    """False if a person could not have seen why it is worse. A small loss is then no error."""
    same_position: bool = False
    """Whether the player's previous move changed nothing, so that this choice is that one again."""
    theme: str = "general"
    """For an error, the name of the idea that was missed: one of the game's `themes`."""
    graded: bool = True
    """False for a move that was no choice, and is reviewed only for the luck that it brought."""
    stakes: Stakes = Stakes()
    luck_detail: LuckDetail = LuckDetail()
    wording: Wording = Wording()


class Statistic(NamedTuple):
    """A measure of play: `name` and `value` for programs, and `label` and `text` for people."""

    name: str
    value: float | None
    label: str
    text: str


class RivalTry(NamedTuple):
    """The other side's last guess in a race, for telling how lucky they were."""

    odds: int
    """Its chance of being right was 1 in this many. 0 if it could not be right."""
    hit: bool
    """Whether it was right."""
    who: str = "the computer"


@dataclass(frozen=True)
class Scale:
    """The unit of a coach's losses and luck, and the loss at which each grade of error begins."""

    unit: Literal["guesses", "chance", "money"]
    inaccuracy: float
    mistake: float
    blunder: float
    course: str
    """What `Judgement.course` measures, as the title of a chart."""
    errors_last: bool = True
    """Whether an error goes on costing. False where a risk, once survived, is over."""
    luck_between: bool = False
    """Whether luck comes between the moves, as dice do, and is not a move's own outcome."""

    def weight(self, judgement: Judgement) -> float:
        """Return the loss that a move is graded by: its own, raised to reach its `least_grade`.

        A loss that is less than a mistake, and is not `evident`, is lowered to that of a good move.
        """
        least_loss = {
            "best": 0.0,
            "good": self.inaccuracy / 100,
            "inaccuracy": self.inaccuracy,
            "mistake": self.mistake,
            "blunder": self.blunder,
        }
        weight = max(judgement.loss, least_loss[judgement.stakes.least_grade])
        if weight < self.mistake and not judgement.evident:
            return min(weight, math.nextafter(self.inaccuracy, 0))
        return weight

    def worth_practising(self, judgement: Judgement) -> bool:
        """Whether a move was surely an error, and not an estimate that is too close to call.

        A second error in what is really one position is not.
        """
        sure = judgement.graded and (judgement.exact or judgement.clear)
        return sure and not judgement.same_position and self.weight(judgement) >= self.inaccuracy

    def grade(self, loss: float) -> Grade:
        """Return the grade that this loss earns."""
        if loss >= self.blunder:
            return "blunder"
        if loss >= self.mistake:
            return "mistake"
        if loss >= self.inaccuracy:
            return "inaccuracy"
        return "good" if loss > 0 else "best"


class Coach(ABC, Generic[V]):
    """A game's computer player, which also gives hints and judges moves.

    V is the type of the game's views. Any method may be slow the first time, and may be called from
    any thread.
    """

    judges_in_kernels: ClassVar[bool] = False
    """Whether `judge` spends its time in kernels, so that a review gains from using every core."""

    def warm(self, settings: Settings) -> None:
        """Compile or load whatever games with these settings will need."""

    @abstractmethod
    def move(self, view: V, strength: str, stream: Stream) -> str:
        """Return the computer's move at a strength of `best`, `classic` or `easy`.

        Take any random choices from `stream`, so that games can be repeated.
        """

    @abstractmethod
    def explain(self, view: V, move: str) -> str:
        """Tell a watcher why the computer is about to make this move. Return "" if obvious."""

    @abstractmethod
    def hints(self, view: V) -> Sequence[Hint]:
        """Return at least one hint, each giving away more than the one before."""

    @abstractmethod
    def judge(self, before: V, move: str, after: V) -> Judgement | None:
        """Judge a move, or return None if it was no decision, like a flag or a roll.

        The loss must depend on the view `before` alone. `after` is the view once chance has moved
        too, and decides only the luck.
        """

    @abstractmethod
    def scale(self, view: V) -> Scale:
        """Return how this game's judgements are measured and graded."""

    def tip(self, view: V) -> str:
        """Return a nudge for the next move in `teach` mode. It is unasked, so spoil nothing."""
        return self.hints(view)[0].text

    def answer(self, view: V, move: str) -> str:
        """Tell the computer's opponent why it makes this move, where they are owed a reason."""
        return ""

    def move_words(self, view: V, move: str) -> str:
        """Return a logged move as a person would say it, such as `sell Castle` for `sell 5`."""
        return move

    def statistics(self, view: V, seconds: float) -> tuple[Statistic, ...]:
        """Return any measures of play for the review of a game that has reached this view."""
        return ()

    def rival_try(self, view: V) -> RivalTry | None:
        """Return the other side's last guess, if this game is a race between separate puzzles."""
        return None

    def glance(self, view: V) -> str:
        """Return a few words that may always be on show, such as how many secrets remain."""
        return ""

    def glance_is_quick(self, view: V) -> bool:
        """Whether `glance` needs no solver here, so that a server can send it with the move."""
        return type(self).glance is Coach.glance

    def odds(self, view: V) -> tuple[Odds, str] | None:
        """Return each square's risk and a caption, or None in a game that has no grid."""
        return None

    def obstacle(self, paused: V, before: V, move: str) -> Obstacle | None:
        """Return what held up a player who paused for long in a view, or None if it cannot say.

        They went on to make the judged `move` in the view `before`. Only a `timed` game is asked.
        """
        return None
