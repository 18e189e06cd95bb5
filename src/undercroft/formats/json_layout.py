"""JSON laid out for people and for line-by-line comparison: one tile row, one entity, one room on a line."""

from collections.abc import Container

import msgspec


def laid_out(value: object, tall: Container[str]) -> bytes:
    """An object's fields each on a line, and likewise the items of the fields that are named in `tall`.

    An item is itself spread out if it has such a field; anything else takes one line.
    """
    return _spread(value, tall, b"\n") + b"\n"


def _line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def _spread(value: object, tall: Container[str], margin: bytes) -> bytes:
    inner = margin + b"  "

    def text(item: object, name: str = "") -> bytes:
        is_tall = name in tall or (isinstance(item, dict) and any(key in tall and item[key] for key in item))
        return _spread(item, tall, inner) if is_tall else _line(item)

    if isinstance(value, dict) and value:
        fields = (b"%b: %b" % (_line(name), text(item, name)) for name, item in value.items())
        return b"{%b%b%b}" % (inner, (b"," + inner).join(fields), margin)
    if isinstance(value, list) and value:
        return b"[%b%b%b]" % (inner, (b"," + inner).join(map(text, value)), margin)
    return _line(value)
