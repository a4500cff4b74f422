"""Stepping through a review, and retrying from a move."""

from functools import partial

from parlour.cli.line.terminal import Resigned, Terminal
from parlour.cli.progress import progress_bar
from parlour.cli.waiting import patiently
from parlour.core.blocks import Grid
from parlour.core.errors import BadOption
from parlour.core.text import quoted, tidy, whole_number
from parlour.play import reports
from parlour.play.grading import ReviewedMove
from parlour.play.positions import study
from parlour.play.review import Review, review
from parlour.play.session import Session
from parlour.play.store import Store

_HELP = (
    "Type a move's number to see the position before it. Type retry and the number to play on "
    "from there, as a new game. Press Enter when you are done."
)


def review_patiently(session: Session) -> Review:
    """A game's review, with a progress bar while it is made."""
    with progress_bar("Reviewing") as progress:
        return patiently(lambda: review(session, progress))


def talk_over(
    terminal: Terminal, session: Session, review: Review, store: Store | None = None
) -> Session | None:
    """Show the positions that the player asks for. Gives the game that they retry, if any."""
    example = review.key_move or 1

    def choose(typed: str) -> tuple[bool, ReviewedMove | None]:
        word = tidy(typed)
        if word in ("", "done", "back"):
            return False, None
        number = word.removeprefix("retry").strip() or str(example)
        return word.startswith("retry"), reviewed_move(review, number)

    prompt = f"See a move ({example}), retry it (retry {example}) or Enter"
    while review.moves:
        try:
            retrying, move = terminal.ask(prompt, choose, _HELP)
        except Resigned:
            break
        if move is None:
            break
        if retrying:
            return session.retry(move.place, store)
        blocks, figures = patiently(partial(study, session.match, move.place))
        # Of a large board that counts as seen, only the surroundings of its marks are drawn.
        terminal.draw(blocks, seen=[block for block in blocks if isinstance(block, Grid)])
        terminal.draw([*reports.move_notes(review, move), *figures])
    return None


def reviewed_move(review: Review, text: str) -> ReviewedMove:
    """The move with the number that was typed."""
    number = whole_number(text)
    if number is None or not 1 <= number <= len(review.moves):
        raise BadOption(f"{quoted(text)} is not one of the moves, 1 to {len(review.moves):,}.")
    return review.moves[number - 1]
