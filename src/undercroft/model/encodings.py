"""From a file's bytes to text, however it was saved."""

import codecs
import json
import re
from typing import Final
from unicodedata import normalize

from undercroft.model.errors import UndercroftError

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
#: Windows-1252, with its five unused bytes standing for themselves as they do on Windows.
WINDOWS_LETTERS: Final = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark; failing those, Windows-1252."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as problem:
        if encoding is None:
            return data.decode("latin-1").translate(WINDOWS_LETTERS)
        raise UndercroftError(
            f"The file starts as {problem.encoding.upper()} text, but byte {problem.start:,} is not. "
            "Save it again as UTF-8."
        ) from None


def plain_text(data: bytes) -> str:
    """What someone typed, less the differences that he cannot see."""
    text = text_of(data).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise UndercroftError("this is not a text file. Save it as plain text, in UTF-8.")
    # Text that is pasted from a web page, or typed on a Mac, looks the same and should mean the same.
    text = normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    return "\n".join([line.rstrip() for line in re.split("\r{0,2}\n|\r", text)])
