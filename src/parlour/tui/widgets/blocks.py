"""A drawing for each kind of block that is only read. The grid and the ring are widgets."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from parlour.core import blocks
from parlour.core.blocks import Block, Facts, Guess, GuessList, Log, Meter, NumberLine
from parlour.tui import palette

_BAR_WIDTH = 10
_LOW_SHARE = 0.25
_HEATS = (palette.BLUE, palette.TEAL, palette.GOLD, palette.ORANGE, palette.RED, palette.GREEN)


@dataclass(frozen=True)
class Annotations:
    """What the player has added to the blocks, by reading them and taking notes."""

    crossed_off: Set[str] = frozenset()
    lines_read: int = 0
    """How much of a log was there before the player's last move."""
    editable: Callable[[Text, GuessList, Guess], Text] | None = None
    """Makes a row that can be corrected answer a click."""


NO_ANNOTATIONS = Annotations()


def draw(shown: Iterable[Block], notes: Annotations = NO_ANNOTATIONS) -> Iterator[RenderableType]:
    """The blocks from top to bottom, with a gap between those of different kinds."""
    for number, (_, group) in enumerate(itertools.groupby(shown, type)):
        run = list(group)
        if number:
            yield Text()
        if lists := [block for block in run if isinstance(block, GuessList)]:
            yield _side_by_side([_guess_list(block, notes) for block in lists])
        for place, block in enumerate(run):
            match block:
                case blocks.Text():
                    yield Text(block.text, palette.TONES[block.tone])
                case Facts() | Meter():
                    yield from figures([block])
                case blocks.Table():
                    yield Group(Text(), _table(block)) if place else _table(block)
                case NumberLine():
                    yield _NumberLine(block)
                case Log():
                    yield _log(block, notes.lines_read)


def figures(shown: Iterable[Block]) -> Iterator[Text]:
    """Each fact and meter among the blocks, as a few words that belong together."""
    for block in shown:
        if isinstance(block, Facts):
            for label, value in block.items:
                yield Text.assemble((f"{label} " if label else "", palette.MUTED), (value, "bold"))
        elif isinstance(block, Meter):
            share = block.value / block.maximum if block.maximum else 0
            bar = _bar(share, palette.GREEN if share > _LOW_SHARE else palette.RED)
            yield Text.assemble((f"{block.label} ", palette.MUTED), bar, f" {block.value:,}")


def _bar(share: float, colour: str, width: int = _BAR_WIDTH) -> Text:
    full = min(width, max(share > 0, round(share * width)))
    return Text.assemble(("■" * full, colour), ("·" * (width - full), palette.LINE))


def _table(block: blocks.Table) -> Table:
    table = Table(
        title=Text(block.title, "bold") if block.title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        show_header=any(block.headings),
        padding=(0, 1, 0, 0),
        header_style=palette.MUTED,
        border_style=palette.LINE,
    )
    for heading in block.headings:
        table.add_column(Text(heading), overflow="fold")
    for row, share in itertools.zip_longest(block.rows, block.bars):
        bar = [] if share is None else [_bar(share, palette.BLUE, 2 * _BAR_WIDTH)]
        table.add_row(*map(Text, row), *bar)
    return table


@dataclass(frozen=True)
class _NumberLine:
    """A number line, as long as the room allows."""

    line: NumberLine

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line = self.line
        left = max(len(row.label) for row in line.rows) + 1
        cells = max(
            _BAR_WIDTH, options.max_width - left - max(len(row.note) for row in line.rows) - 1
        )
        low, high = f"{line.low:,}", f"{line.high:,}"
        yield Text(" " * left + low + high.rjust(cells - len(low)), palette.MUTED)
        for row in line.rows:
            marks = (
                ("■", palette.TONES[row.tone]) if on else ("·", palette.LINE)
                for on in line.shaded(row, cells)
            )
            yield Text.assemble(row.label.ljust(left), *marks, f" {row.note}")


def _log(block: Log, lines_read: int) -> Text:
    numbered = enumerate(block.lines, block.total - len(block.lines))
    return Text("\n").join(
        Text(line, palette.MUTED if number < lines_read else "") for number, line in numbered
    )


def _side_by_side(parts: list[RenderableType]) -> Table:
    table = Table.grid(expand=True, padding=(0, 1))
    for _ in parts:
        table.add_column(ratio=1)
    table.add_row(*parts)
    return table


def _guess_list(block: GuessList, notes: Annotations) -> Group:
    width = max((len(row.guess) for row in block.rows), default=0)
    lines = [Text(block.title, palette.KEY)]
    for number, row in enumerate(block.rows, 1):
        guess = Text(row.guess.rjust(width), f"bold reverse {palette.GOLD}" if row.lit else "bold")
        guess.highlight_words(notes.crossed_off, f"not bold strike {palette.LINE}")
        line = Text.assemble(
            ("!", f"bold {palette.RED}")
            if row.tone == "bad"
            else (">" if row.lit else " ", palette.KEY),
            (f"{number:2}  ", palette.MUTED),
            guess,
            "  ",
            _gauge(row),
            (row.reply or "?", palette.TONES[row.tone]),
        )
        lines.append(notes.editable(line, block, row) if row.edit and notes.editable else line)
    if not block.rows:
        lines.append(Text("None yet.", palette.MUTED))
    return Group(*lines)


def _gauge(row: Guess) -> Text:
    """A row's pegs or thermometer, and the space after it."""
    if row.pegs:
        solid, hollow, empty = row.pegs
        pegs = ("●" * solid, palette.GREEN), ("○" * hollow, palette.GOLD)
        return Text.assemble(*pegs, ("·" * empty, palette.LINE), "  ")
    if row.heat:
        level, highest = row.heat
        colour = _HEATS[level * (len(_HEATS) - 1) // max(1, highest)]
        return _bar((level + 1) / (highest + 1), colour, highest + 1).append("  ")
    return Text()
