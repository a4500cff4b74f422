"""Coloured text as plain strings. Rich's console takes too long to import."""

import click

from parlour.core.text import printable

_EFFECTS = ("bold", "dim", "reverse")


def paint(text: str, style: str = "") -> str:
    """Anybody's text, made harmless, in a style such as `bold green`."""
    words = style.split()
    if not (text and words):
        return printable(text)
    bold, dim, reverse = (effect in words or None for effect in _EFFECTS)
    colour = next((word for word in words if word not in _EFFECTS), None)
    return click.style(printable(text), colour, bold=bold, dim=dim, reverse=reverse)


def width(painted: str) -> int:
    """How many columns the text takes on a terminal."""
    text = click.unstyle(painted)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def pad(painted: str, columns: int, right: bool = False) -> str:
    """The text, filled out with spaces and aligned left or right."""
    spaces = " " * (columns - width(painted))
    return spaces + painted if right else painted + spaces
