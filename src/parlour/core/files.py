"""The one place where users' files become bytes, text and JSON."""

import json
import math
import re
import sys
from pathlib import Path

from parlour.core.errors import BadFile
from parlour.core.text import printable

MEGABYTE = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_UNMARKED_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]


def read_file(path: str | Path, limit: int = MEGABYTE) -> bytes:
    """A file's bytes, or standard input's for `-`. A file over the limit is not read whole."""
    name = "Standard input" if path == "-" else printable(str(path))
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise BadFile(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > limit:
        raise BadFile(f"{name} is over the limit of {limit / MEGABYTE:g} MB.")
    return data


def decode(data: bytes) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    import charset_normalizer

    readings = charset_normalizer.from_bytes(
        data,
        threshold=math.inf,  # A board looks like noise to it, and so does any short text.
        cp_isolation=_ENCODINGS + (_UNMARKED_WIDE if b"\0" in data else []),
        preemptive_behaviour=False,
    )
    text = min(map(str, readings), key=_strangeness, default=None)
    if text is None or "\0" in text:
        raise BadFile("The file is not text, or is cut off in mid-character.")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _strangeness(text: str) -> tuple[float, int, str]:
    """Our files are mostly ASCII. The library ranks by language, and reads `1·` as `1Â·`."""
    return len(re.sub(r"[\t\n\r -~]+", "", text)) / (len(text) or 1), len(text), text


def json_object(text: str, what: str) -> dict[str, object]:
    """The JSON object that the text holds. `what` names the text in an error."""
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadFile(f"{what} is not valid JSON: {error}.") from None
    except RecursionError:
        raise BadFile(f"{what} is nested too deeply.") from None
    except ValueError:
        raise BadFile(f"{what} holds a number that is too long.") from None
    if not isinstance(value, dict):
        raise BadFile(f"{what} must be a JSON object.")
    return value
