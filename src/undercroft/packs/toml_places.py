"""Where each key and value of a valid TOML file is written, which `tomllib` does not keep."""

import re
import tomllib
from typing import Final, NamedTuple

from undercroft.packs.diagnostics import Keys, offset_of

_TOKEN: Final = re.compile(
    r"""\#.*
      | "{3}(?:\\[\s\S]|[^\\])*?"{3,5} | '{3}[\s\S]*?'{3,5}
      | "(?:\\.|[^"\\])*" | '[^']*'
      | [][{}=,\n] | [^][{}=,\s"'\#]+""",
    re.VERBOSE,
)


class Span(NamedTuple):
    """Offsets into the text."""

    key: int
    value: int
    end: int


class TomlPlaces:
    def __init__(self, text: str) -> None:
        self._text = text
        tokens = _TOKEN.finditer(text + "\n")
        self._tokens = [token for token in tokens if not token[0].startswith("#")][::-1]
        self._spans: dict[Keys, Span] = {(): Span(0, 0, 0)}
        #: How many rows each [[list of tables]] has so far.
        self._rows: dict[Keys, int] = {}
        table: Keys = ()
        while self._tokens:
            if self._skip("["):
                table = self._header()
            elif not self._skip("\n"):
                self._pair(table)

    def find(self, keys: Keys, word: str) -> tuple[int, int]:
        """The line and column of a value or a word in it, or of the nearest table that the file has."""
        known = next(keys[:count] for count in range(len(keys), -1, -1) if keys[:count] in self._spans)
        span = self._spans[known]
        offset = span.key
        if known == keys:
            culprit = offset_of(word, self._text[span.key : span.end])
            offset = span.value if culprit is None else span.key + culprit
        return self._text.count("\n", 0, offset) + 1, offset - self._text.rfind("\n", 0, offset)

    def _skip(self, *marks: str) -> bool:
        return bool(self._tokens and self._tokens[-1][0] in marks and self._tokens.pop())

    def _header(self) -> Keys:
        is_row = self._skip("[")
        table = self._dotted_key((), "]")
        if is_row:
            self._skip("]")
            self._rows[table] = self._rows.get(table, 0) + 1
            table = (*table, self._rows[table] - 1)
            here = self._text.rfind("\n", 0, self._tokens[-1].start()) + 1
            self._spans[table] = Span(here, here, here)
        return table

    def _dotted_key(self, table: Keys, closer: str) -> Keys:
        start = self._tokens[-1].start()
        while (token := self._tokens.pop())[0] != closer:
            pass
        nested = tomllib.loads(f"{self._text[start : token.start()]} = 0")
        while nested:
            [(key, nested)] = nested.items()
            table = (*table, key)
            self._spans.setdefault(table, Span(start, start, token.start()))
            if nested and table in self._rows:
                table = (*table, self._rows[table] - 1)
        return table

    def _pair(self, table: Keys) -> None:
        start = self._tokens[-1].start()
        self._value(self._dotted_key(table, "="), start)

    def _value(self, keys: Keys, start: int) -> None:
        first = last = self._tokens.pop()
        if closer := {"[": "]", "{": "}"}.get(first[0]):
            index = 0
            while (last := self._tokens[-1])[0] != closer:
                if self._skip(",", "\n"):
                    continue
                if closer == "}":
                    self._pair(keys)
                else:
                    self._value((*keys, index), last.start())
                    index += 1
            self._tokens.pop()
        elif self._tokens[-1][0][0].isdigit():
            last = self._tokens.pop()  # The time that follows a date.
        self._spans[keys] = Span(start, first.start(), last.end())
