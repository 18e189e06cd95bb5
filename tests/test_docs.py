"""The examples in the manual and the docstrings run, and the manual's links lead somewhere."""

import doctest
import re
from importlib import import_module

import pytest

from run import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE = ROOT / "src"


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_a_pages_examples_run_from_top_to_bottom(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), names)
    assert len(names) > 2


@pytest.mark.parametrize(
    "file", [file for file in SOURCE.rglob("*.py") if ">>> " in file.read_text("utf-8")], ids=lambda f: f.stem
)
def test_a_modules_examples_give_what_they_say(file):
    module = import_module(".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"))
    # From the source's text, since a compiled module hides its docstrings from doctest.
    text = file.read_text("utf-8").replace('"""', "\n")
    test = doctest.DocTestParser().get_doctest(text, dict(vars(module)), file.name, str(file), 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_links_lead_to_files_and_the_readme_lists_every_page():
    linked = set()
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
            linked |= {(page.parent / target).resolve()} if page.name == "README.md" else set()
    assert set(PAGES[1:]) <= linked


def test_links_to_a_heading_find_it():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
            text = (page.parent / (target or page.name)).read_text("utf-8")
            headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, f"{page.name} links to {target}#{anchor}"
