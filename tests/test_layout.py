"""Only games/ knows the two games, and no files import each other. pyproject.toml holds the layers."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import undercroft
from undercroft.batch.analysis import analysis_of
from undercroft.packs.recipe import Recipe
from undercroft.styles import STYLES

SOURCE = Path(undercroft.__file__).parent

#: Names in the packs that are also ordinary words, with what each means outside games/.
ORDINARY = {
    **dict.fromkeys(
        ("chasm", "grass", "hidden_door", "rock", "spikes", "traps", "water"), "an engine's terrain"
    ),
    "caves": "a style, which styles.py lists and `undercroft edit` opens",
    "dark": "the public argument for a picture as the player sees it",
    "diamond": "a shape on a grid",
    "die": "what a body does",
    "gold": "a colour",
    "key": "of a lock, a keyboard or a mapping",
    "large": "a size of font or of figure",
    "lock": "what a key opens, in any game; also of a file",
    "paste": "Pillow's method",
    "sign": "of a number or a comparison",
}

#: These import from above, and only when called: the door in `Level`, and each style's members.
DOORS = ("model/level.py", "games/caves/style.py", "games/dungeon/style.py")


@cache
def sources():
    paths = sorted(SOURCE.rglob("*.py"))
    return {path.relative_to(SOURCE).as_posix(): ast.parse(path.read_text("utf-8")) for path in paths}


def outside_games():
    return [(file, tree) for file, tree in sources().items() if not file.startswith("games/")]


def content_names():
    names = set()
    for style in STYLES.values():
        names |= {*style.kinds, *style.features, *analysis_of(Recipe(style)).areas()}
    return names


def words_in(tree):
    """Each string and identifier with its line. `BlackMarket` and `_BLACK_MARKET` count as `black_market`."""
    for node in ast.walk(tree):
        for _, value in ast.iter_fields(node):
            if isinstance(value, str) and hasattr(node, "lineno"):
                yield node.lineno, re.sub("(?<=[a-z])(?=[A-Z])", "_", value).strip("_").lower()


def style_switches(tree):
    """The lines that compare with a style's name, match one, or key a table by one."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare():
                parts = [node.left, *node.comparators]
                parts += [item for part in parts for item in getattr(part, "elts", ())]
            case ast.MatchValue():
                parts = [node.value]
            case ast.Dict():
                parts = node.keys
            case ast.Subscript():
                parts = [node.slice]
            case _:
                continue
        if any(isinstance(part, ast.Constant) and part.value in STYLES for part in parts):
            yield node.lineno


def imports_in(node, lazy):
    """The dotted names that it imports when run, and with `lazy` those inside its functions."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        for child in node.orelse:
            yield from imports_in(child, lazy)
    elif lazy or not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from imports_in(child, lazy)


def circle_among(trees):
    modules = {f"undercroft/{file}"[:-3].removesuffix("/__init__").replace("/", "."): file for file in trees}
    graph = {
        file: {
            modules.get(name) or modules.get(name.rpartition(".")[0])
            for name in imports_in(tree, file not in DOORS)
        }
        for file, tree in trees.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_only_the_games_name_a_monster_an_item_an_area_or_a_feature():
    names = content_names() - ORDINARY.keys()
    found = {
        f"{file}:{line} {word}"
        for file, tree in outside_games()
        for line, word in words_in(tree)
        if word in names
    }
    assert not found, "\n".join(sorted(found))


def test_no_ordinary_word_is_listed_in_vain():
    used = {word for _, tree in outside_games() for _, word in words_in(tree)}
    assert ORDINARY.keys() <= content_names() & used


def test_nothing_outside_the_games_switches_on_a_style():
    assert not [f"{file}:{line}" for file, tree in outside_games() for line in style_switches(tree)]


def test_no_files_import_each_other_in_a_circle():
    assert not circle_among(sources())


@pytest.mark.parametrize(
    "code", ["f('yeti_king')", "class YetiKing: ...", "_YETI_KING = 1", "a.yeti_king", "f(yeti_king=1)"]
)
def test_a_name_is_found_however_it_is_written(code):
    assert "yeti_king" in {word for _, word in words_in(ast.parse(code))} & content_names()


@pytest.mark.parametrize("code", ["s != 'caves'", "s in ('dungeon', 1)", "{'caves': 1}", "table['caves']"])
def test_a_switch_is_found_however_it_is_written(code):
    assert list(style_switches(ast.parse(code))) == [1]


def test_a_circle_is_found_through_an_import_in_a_function():
    trees = {"a.py": "from undercroft import b", "b.py": "def f():\n from undercroft.a import g"}
    assert set(circle_among({file: ast.parse(code) for file, code in trees.items()})) == {"a.py", "b.py"}
