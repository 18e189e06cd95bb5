"""Chromium from the machine, driven by Playwright."""

import shutil

import pytest

from tests.requirements import require

DESKTOP = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def browser():
    """Playwright runs an event loop in this thread, so it is stopped before any other module's tests."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    require("CHROMIUM", program, "Chromium is not installed")
    from playwright.sync_api import sync_playwright

    # WebGL with no GPU is very slow, and Phaser does without it.
    flags = ["--disable-gpu", "--disable-3d-apis", "--disable-quic", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", "--no-first-run"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=flags) as it,
    ):
        yield it


@pytest.fixture
def visit(browser):
    """Opens an address. The test fails if the page has an error, or asks for what is not under `within`."""
    contexts, faults = [], []

    def visit(address, within=None, **device):
        def judge(request):
            if not request.url.startswith((within or address, "data:", "blob:")):
                faults.append(request.url)

        contexts.append(browser.new_context(**(device or DESKTOP)))
        page = contexts[-1].new_page()
        page.on("request", judge)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
