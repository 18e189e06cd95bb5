"""The words of a search expression, and errors that point at one."""

import re
from typing import Final, Literal, NamedTuple

from undercroft.model.errors import UndercroftError, quote, unescaped

MAX_LENGTH: Final = 2_000
MAX_DIGITS: Final = 18
#: Characters shown on each side of a fault.
CONTEXT: Final = 40

_TOKEN: Final = re.compile(
    r"(?P<fraction>(?<![0-9.])(?:0?\.[0-9]+|1\.0+(?![0-9])))|"
    r"""(?P<number>[0-9]+)|(?P<name>[A-Za-z_][A-Za-z0-9_]*|"[^"]*"|'[^']*')"""
    r"|(?P<sign>[<>=!]=|[-+<>=(),])|(?P<stray>\S)"
)
_KEYWORDS: Final = ("and", "or", "not", "in")
_ADVICE: Final = {
    "&": "Write 'and'.",
    "|": "Write 'or'.",
    "!": "Write 'not'.",
    ".": "Numbers are whole, but for a difficulty such as 0.8, and a range is written as 5-8.",
    '"': "Close the quotes.",
    "'": "Close the quotes.",
}


class Token(NamedTuple):
    kind: Literal["number", "name", "sign", "end"]
    text: str
    start: int
    end: int

    def __str__(self) -> str:
        return "the end" if self.kind == "end" else quote(self.text)


class Tokens:
    """An expression that is read from left to right."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise UndercroftError(
                f"The condition {quote(text)} is longer than {MAX_LENGTH:,} characters. Shorten it."
            )
        self.text = text = unescaped(text)
        self._tokens = [*map(self._token, _TOKEN.finditer(text)), Token("end", "", len(text), len(text))]
        self._place = 0

    @property
    def next(self) -> Token:
        return self._tokens[self._place]

    @property
    def last(self) -> Token:
        """The one that was taken last."""
        return self._tokens[self._place - 1]

    def take(self) -> Token:
        token = self.next
        self._place += token.kind != "end"
        return token

    def is_at(self, *signs: str) -> bool:
        return self.next.kind == "sign" and self.next.text in signs

    def accept(self, *signs: str) -> bool:
        """Take the next token if it is one of these signs or keywords."""
        found = self.is_at(*signs)
        self._place += found
        return found

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            raise self.unexpected(repr(sign))

    def name(self, what: str) -> Token:
        if self.next.kind != "name":
            raise self.unexpected(what)
        return self.take()

    def number(self) -> float:
        if self.next.kind != "number":
            raise self.unexpected("a number")
        text = self.take().text
        return float(text) if "." in text else int(text)

    def unexpected(self, wanted: str) -> UndercroftError:
        return self.fault(self.next, f"Expected {wanted}, but found {self.next}.")

    def fault(self, token: Token, problem: str) -> UndercroftError:
        """An error that shows the expression with the token underlined."""
        first = max(token.start - CONTEXT, 0)
        part = self.text[first : token.start + CONTEXT]
        shown = "".join(letter if letter.isprintable() else " " for letter in part)
        marks = " " * (token.start - first) + "^" * min(max(token.end - token.start, 1), CONTEXT)
        return UndercroftError(f"Column {token.start + 1} of the condition: {problem}\n  {shown}\n  {marks}")

    def _token(self, found: re.Match[str]) -> Token:
        text = found[0]
        token = Token("sign", text, *found.span())
        if found.lastgroup == "stray":
            raise self.fault(token, f"{token} has no meaning here. {_ADVICE.get(text, 'Remove it.')}")
        if found.lastgroup in ("number", "fraction"):
            if len(text) > MAX_DIGITS:
                raise self.fault(token, f"A number has at most {MAX_DIGITS} digits. Shorten it.")
            return token._replace(kind="number")
        if found.lastgroup == "sign" or text.lower() in _KEYWORDS:
            return token._replace(text=text.lower())
        return token._replace(kind="name", text=text[1:-1] if text[0] in "\"'" else text.lower())
