"""The page to share, used as a designer would use it."""

import pytest
from click.testing import CliRunner

import undercroft as uc
from tests.formats.mapped.maps import box, load, objects, tiles, write
from tests.formats.test_user_tileset import drawn
from undercroft.cli.commands.check import check
from undercroft.cli.commands.generate import generate
from undercroft.cli.commands.prove import prove
from undercroft.model.parts import Entity

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = "</script><!--<img src=x onerror=document.body.remove()>&amp; $levels"


@pytest.fixture(scope="module")
def caves(tmp_path_factory):
    file = tmp_path_factory.mktemp("page") / "run.html"
    CliRunner().invoke(generate, ["caves", "--seed", "42", "--depth", "1-3", "-o", str(file)])
    return file.as_uri()


@pytest.fixture(scope="module")
def first():
    return uc.generate("caves", 42)


def place(page, level, x, y):
    """Where a cell's centre is on the screen."""
    box = page.locator("#picture").bounding_box()
    return box["x"] + (x + 0.5) * box["width"] / level.width, box["y"] + (y + 0.5) * box[
        "height"
    ] / level.height


def width(page):
    return page.locator("#picture").bounding_box()["width"]


def test_the_mouse_points_zooms_about_itself_and_pans(caves, first, visit):
    page, thing = visit(caves), first.entities[0]
    x, y = map(round, place(page, first, thing.x, thing.y))
    page.mouse.move(x, y)
    words = page.inner_text("#pointed").lower()
    assert thing.kind.replace("_", " ") in words
    assert f"column {thing.x}, row {thing.y}" in words
    whole = width(page)
    page.mouse.wheel(0, -300)
    page.wait_for_function(f"picture.getBoundingClientRect().width > {1.2 * whole}")
    assert place(page, first, thing.x, thing.y) == pytest.approx((x, y), abs=2)
    page.mouse.down()
    page.mouse.move(x + 40, y + 30)
    page.mouse.up()
    assert place(page, first, thing.x, thing.y) == pytest.approx((x + 40, y + 30), abs=2)
    page.click("#fit")
    assert width(page) == whole


def test_the_keyboard_alone_does_everything(caves, first, visit):
    page, (x, y) = visit(caves), first.entrance
    page.keyboard.press("ArrowRight")
    assert "The start" in page.inner_text("#pointed")
    page.keyboard.press("ArrowDown")
    assert f"Column {x}, row {y + 1}" in page.inner_text("#pointed")
    assert first.tile_at(x, y + 1).name.replace("_", " ") in page.inner_text("#pointed").lower()
    whole = width(page)
    page.keyboard.press("+")
    assert width(page) == pytest.approx(1.5 * whole)
    page.keyboard.type("...,")
    assert page.input_value("#step") == "2"
    page.keyboard.press("Space")
    page.wait_for_function("document.getElementById('step').value > 5")
    page.keyboard.type("]]][")
    assert page.input_value("#level").startswith("2.")
    assert (page.input_value("#step"), page.inner_text("#play")) == ("0", "Play")


def test_the_player_is_where_the_proof_has_him_and_stops_at_its_end(caves, first, visit):
    page, trail = visit(caves), uc.prove(first).trail
    for step in (17, len(trail) // 2, len(trail) - 4):
        page.fill("#step", str(step))
        assert tuple(16 * float(page.get_attribute("#player", name)) for name in ("cx", "cy")) == trail[step]
    page.click("#play")
    page.wait_for_function(f"document.getElementById('step').value == {len(trail) - 1}")
    assert (page.inner_text("#play"), page.inner_text("#verdict")) == ("Play", "Finishable")
    assert page.inner_text("#position").endswith(": up")


def test_on_a_phone_all_fits_and_fingers_tap_and_pinch(caves, first, visit):
    page = visit(caves, **PHONE)
    for control in page.locator(":is(header, main, footer) :is(button, select, input)").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 640 - box["height"]
        assert min(box["width"], box["height"]) >= 44
    page.touchscreen.tap(*place(page, first, *first.exit))
    assert "The goal" in page.inner_text("#pointed")
    whole, fingers = width(page), page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)):
        points = [{"x": 150 + side * gap, "y": 230} for side in (-1, 1) if gap]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert width(page) == pytest.approx(2 * whole)
    page.tap("#next")
    assert page.input_value("#level").startswith("2.")


def test_a_checks_findings_are_listed_and_lead_to_their_place(tmp_path, visit):
    sound = drawn("####### #<..#.# #######").__replace__(rules=uc.Rules(goal=((3, 1),)))
    sound.save(tmp_path / "a.json")
    sound.__replace__(entities=(Entity("gold", "treasure", 5, 1),)).save(tmp_path / "b.json")
    CliRunner().invoke(check, [str(tmp_path), "-o", str(tmp_path / "run.html")])
    page = visit((tmp_path / "run.html").as_uri())
    assert page.locator("#level option").all_inner_texts() == ["a.json", "b.json: 1 finding"]
    assert page.inner_text("#findings-heading") == "No findings"
    page.click("#next")
    page.click("#findings button")
    assert all(words in page.inner_text("#pointed") for words in ("Out of reach", "Gold", "Column 5, row 1"))


def test_a_failed_proof_is_a_finding_and_a_sound_one_claims_no_check(tmp_path, visit):
    files = [str(tmp_path / name) for name in ("shut.json", "open.json")]
    for file, row in zip(files, ("#<#.#", "#<..#"), strict=True):
        drawn(f"##### {row} #####").__replace__(rules=uc.Rules(goal=((3, 1),))).save(file)
    CliRunner().invoke(prove, [*files, "-o", str(tmp_path / "run.html")])
    page = visit((tmp_path / "run.html").as_uri())
    assert (page.inner_text("#verdict"), page.is_visible("#play")) == ("Impossible", False)
    assert "No way through" in page.inner_text("#findings")
    page.click("#next")
    assert (page.is_visible("#play"), page.is_visible("#findings-heading")) == (True, False)


def test_users_text_stays_text(tmp_path, visit):
    level = drawn("### #<# ###", Entity("sign", "prop", 1, 1, {"words": MARKUP}))
    proof = uc.Proof(status="unknown", reason=MARKUP)
    level.__replace__(properties={"name": f"</title>{MARKUP}"}).save(tmp_path / "a.html", proof=proof)
    page = visit((tmp_path / "a.html").as_uri())
    page.keyboard.press("ArrowUp")
    for shown in (page.title(), *map(page.inner_text, ("h1", "#pointed", "#findings"))):
        assert MARKUP in shown
    assert page.locator("img").count() == 0


def test_a_goal_off_the_grid_is_shown_where_it_is_drawn(tmp_path, visit):
    layers = tiles("Main", ".....", ".....", "#####"), objects("Flag", box(2.75, 0.5, 0.5, 1.5))
    load(write(tmp_path / "map.tmj", *layers), solid=["Main"], goal="Flag").save(tmp_path / "map.html")
    page = visit((tmp_path / "map.html").as_uri())
    bounds = "it => ['x', 'y', 'width', 'height'].map(name => it.getBBox()[name])"
    assert page.locator(".goal-part").evaluate(bounds) == [2.75, 0.5, 0.5, 1.5]
