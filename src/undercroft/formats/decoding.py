"""From a file's bytes to text and to JSON data, however it was saved and within the limits."""

import json
import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from typing import Any, Final, TypeVar

import msgspec

from undercroft.formats.faults import LineError
from undercroft.model.encodings import WINDOWS_LETTERS as WINDOWS_LETTERS
from undercroft.model.encodings import plain_text
from undercroft.model.encodings import text_of as text_of
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.limits import MAX_LEVELS, MAX_NODES

T = TypeVar("T")

_BLANKS: Final = re.compile("[\\s\ufeff\x1a]*")
_ALL_BUT_BRACKETS: Final = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)++')
_LAST_COMMA: Final = re.compile(r",\s*(?=[]}])")
#: How deep JSON may nest. What Python itself can bear varies with its version.
_DEEPEST: Final = 500


def json_documents(text: str) -> list[Any]:
    """Each JSON value in the text: one, or several as in JSON Lines."""
    nodes = text.count("[") + text.count("{")
    if nodes > MAX_NODES:
        raise UndercroftError(f"The file has over {MAX_NODES:,} lists and objects. Split it.")
    if nodes > _DEEPEST and _depth(text) > _DEEPEST:
        raise _too_deep()
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    documents: list[Any] = []
    place = _past_blanks(text, 0)
    try:
        while place < len(text) and len(documents) <= MAX_LEVELS:
            document, place = decoder.raw_decode(text, place)
            documents.append(document)
            place = _past_blanks(text, place)
    except json.JSONDecodeError as problem:
        # Python blames a last item's comma from 3.13 on, and the bracket after it before that.
        if comma := _LAST_COMMA.match(text, problem.pos):
            problem = json.JSONDecodeError(problem.msg, text, comma.end())
        found = quote(text[problem.pos : problem.pos + 20]) if problem.pos < len(text) else "the file's end"
        cause = problem.msg.removesuffix(" at").removesuffix(" starting")
        raise LineError(
            problem.lineno,
            f"This is not JSON at column {problem.colno}, {found}: {cause}. "
            "JSON has double quotes, no comments and no comma after a last item.",
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise UndercroftError("The file has a number of thousands of digits. Shorten it.") from None
    if not documents:
        raise UndercroftError("The file is empty. Save it again.")
    return documents


def json_of(text: str) -> Any:
    """The one JSON value in the text."""
    first, *others = json_documents(text)
    if others:
        raise UndercroftError("There is more after the end of the JSON. Remove it.")
    return first


def toml_of(data: bytes, example: str = 'solid = ["Walls"]') -> dict[str, Any]:
    from tomllib import TOMLDecodeError

    from undercroft.packs.parsing import bounded_toml

    # As it stands first, since a name in quotes must match a map's, odd spaces and all.
    with suppress(TOMLDecodeError):
        return bounded_toml(text_of(data))
    try:
        return bounded_toml(plain_text(data))
    except TOMLDecodeError as problem:
        cause = printable(str(problem))[:200]
        raise UndercroftError(f"It is not TOML: {cause}. Write lines such as {example}.") from None


def shaped(data: object, shape: type[T]) -> T:
    """JSON data as a typed structure, or an error that names the field at fault."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as problem:
        raise UndercroftError(f"{printable(str(problem))[:200]}. Correct that field.") from None


def _depth(text: str) -> int:
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _too_deep() -> UndercroftError:
    return UndercroftError("The file's lists and objects nest too deeply. Flatten them.")


def _past_blanks(text: str, place: int) -> int:
    blanks = _BLANKS.match(text, place)
    return blanks.end() if blanks else place


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise UndercroftError(f"The key {quote(key)} appears twice in one object. Keep one.")
    return fields
