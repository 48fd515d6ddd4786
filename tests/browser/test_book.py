"""The built book and its decks, opened as files in a browser that has no network."""

import re
from contextlib import contextmanager

import numpy as np
import pytest
from lessons import NOTEBOOKS, read, tagged
from playwright.sync_api import expect

from svmviz import explore
from tools.book.pages import COVER, build

from .lab import serious_violations

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
ZOOMED = {"width": 455, "height": 256}  # the laptop at 300%
FRAMES = {"00": 180, "07": 120, "08": 150, "09": 12}  # the others need only a few
NAMES = [path.stem for path in NOTEBOOKS]
PAINTED = """() => [...document.querySelectorAll(".explorer")]
    .filter((figure) => figure.checkVisibility())
    .every(({ explorer }) => explorer?.view.boxes.length && !explorer.view.request)"""
MEASURE_SLIDES = """async () => {
    const found = [];
    for (const slide of document.querySelectorAll(".slide")) {
        for (let k = 0; k < 9 && slide.hidden; k++) document.querySelector(".on").click();
        const frames = slide.querySelector(".explorer") ? 8 : 0;
        for (let k = 0; k < frames; k++) await new Promise(requestAnimationFrame);
        const boxes = [slide, ...slide.querySelectorAll("pre, .table, .equation, .svmviz-side")];
        const over = boxes.flatMap((box) =>
            [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
        const size = parseFloat(getComputedStyle(slide).fontSize);
        found.push([slide.clientHeight, Math.max(...over), size]);
    }
    return found;
}"""


@pytest.fixture(scope="module")
def book(lab, tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    for path in [*NOTEBOOKS, COVER]:
        build(path, folder, most_frames=FRAMES.get(path.name[:2], 3))
    return folder


@pytest.fixture
def visit(lab, book):
    @contextmanager
    def visit(start, viewport=LAPTOP, **options):
        with lab.browser.new_context(offline=True, viewport=viewport, **options) as context:
            page, trouble = context.new_page(), []
            page.on("pageerror", lambda error: trouble.append(error.stack))
            page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))
            (file,) = book.glob(f"{start}*.html")
            page.goto(file.as_uri())
            settle(page)
            yield page
            assert trouble == []

    return visit


def settle(page):
    page.wait_for_function(PAINTED)


def pixels(page):
    settle(page)
    return page.locator(".svmviz-canvas:visible").first.evaluate("canvas => canvas.toDataURL()")


def control(page, name):
    return page.locator(f'.controls [name="{name}"]').last


def shown(page, name):
    return control(page, name).get_attribute("aria-valuetext")


def readout(page):
    settle(page)
    names, values = (
        page.locator(f".svmviz-readout {tag}").all_text_contents() for tag in ("dt", "dd")
    )
    return dict(zip(names, values, strict=True))


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")


def turn_to(page, selector):
    """Open the first slide that holds such a thing, with its fragments showing."""
    slide = page.locator(f".slide:has({selector})").first
    slide.evaluate("""(slide) => {
        location.hash = [...document.querySelectorAll(".slide")].indexOf(slide) + 1;
    }""")
    slide.wait_for()
    for _ in range(slide.locator(".ahead").count()):
        page.keyboard.press("PageDown")
    settle(page)
    return slide


def tab_to(page, target):
    """Press Tab until the target has the focus."""
    element = target.element_handle()
    for _ in range(60):
        page.keyboard.press("Tab")
        if element.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {target}.")


def drag(page, target, start, end):
    """Between two shares of an element's width."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + start * box["width"], y)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], y, steps=5)
    page.mouse.up()


def difference(page, frame):
    """The share of the canvas's pixels that change visibly when it shows `frame` instead."""
    return page.locator(".explorer").evaluate(
        """({ explorer }, text) => {
            const { view, recording } = explorer;
            const look = () => {
                view.paint();
                const { width, height } = view.canvas;
                return view.canvas.getContext("2d").getImageData(0, 0, width, height).data;
            };
            const before = look();
            const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
            const frames = new Map([[0, new DataView(bytes.buffer)]]);
            view.show(new recording.constructor([], frames).frame(0));
            const after = look();
            explorer.show();
            const changed = before.filter((level, k) => Math.abs(level - after[k]) > 100);
            return changed.length / before.length;
        }""",
        frame.decode("latin-1"),
    )


def test_a_slider_changes_the_picture_with_no_kernel_and_no_network(visit):
    with visit("00") as page:
        before = pixels(page), readout(page)
        drag(page, control(page, "gamma"), 0.5, 1)
        assert (shown(page, "C"), shown(page, "gamma")) == ("10", "100")
        assert pixels(page) != before[0]
        assert readout(page) != before[1]
        drag(page, control(page, "gamma"), 0.99, 0.5)
        assert (pixels(page), readout(page)) == before
        expect(page.locator("figcaption")).to_contain_text("Run the notebook for dragging")


def test_each_recorded_picture_is_the_live_one_for_the_controls_shown(visit):
    live = explore.playground()
    moves = [
        lambda: drag(page, control(page, "C"), 0.4, 0.7),
        lambda: control(page, "gamma").press("ArrowRight"),
        lambda: control(page, "dataset").select_option("moons"),
        lambda: drag(page, control(page, "gamma"), 0.5, 0.9),
        lambda: control(page, "dataset").select_option("mortgage"),
        lambda: control(page, "kernel").select_option("linear"),
        lambda: control(page, "dataset").select_option("spiral"),
        lambda: control(page, "kernel").select_option("Gaussian"),
        lambda: control(page, "standardise").uncheck(),
    ]
    with visit("00") as page:
        for move in moves:
            stale = live._canvas.frame
            move()
            texts = {name: shown(page, name) for name in ("C", "gamma")}
            texts |= {name: control(page, name).input_value() for name in ("dataset", "kernel")}
            values = {name: dict(live.controls[name].options)[text] for name, text in texts.items()}
            live.set(**values, standardise=control(page, "standardise").is_checked())
            assert readout(page) == live.scene.readout
            if live.controls["gamma"].disabled:
                expect(control(page, "gamma")).to_be_disabled()
            assert difference(page, live._canvas.frame) < 0.002 < difference(page, stale)


def test_the_player_steps_rewinds_and_plays_to_the_end(visit):
    live = explore.smo_player()
    with visit("07") as page:
        page.clock.install()
        for button, step in [("Step", 2), ("Step", 3), ("Back", 2)]:
            page.get_by_role("button", name=button, exact=True).click()
            live.set(step=step)
            assert readout(page) == live.scene.readout
        page.get_by_role("button", name="Play").click()
        page.clock.run_for(700 * live.controls["step"].max)
        live.set(step=live.controls["step"].max)
        assert readout(page) == live.scene.readout
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        control(page, "C").press("End")
        assert shown(page, "C") == "1,000"


def test_dragging_the_picture_turns_it_and_clicking_the_map_picks_a_cell(visit):
    with visit("08") as page:
        control(page, "lift").press("End")
        before = shown(page, "turn"), pixels(page)
        drag(page, page.locator(".svmviz-canvas"), 0.2, 0.45)
        assert shown(page, "turn") != before[0]
        assert pixels(page) != before[1]
    with visit("09") as page:
        canvas = page.locator(".svmviz-canvas").last
        box = page.locator(".explorer").last.evaluate("figure => figure.explorer.view.boxes[0]")
        x, y = box["x"] + 0.95 * box["w"], box["y"] + box["h"] * 5.5 / 9
        canvas.click(position={"x": x, "y": y})
        assert (shown(page, "C"), shown(page, "gamma")) == ("100,000", "0.3")


def test_the_reader_can_go_from_the_cover_to_a_solution_on_a_phone(visit):
    with visit("index", PHONE) as page:
        page.locator(".cards a", has_text="The dual").click()
        page.get_by_role("link", name="Next").click()
        page.get_by_role("button", name="Lessons").click()
        page.get_by_role("link", name="One step").click()
        expect(page.get_by_role("heading", name="One step")).to_be_in_viewport()
        expect(page.locator("#contents")).to_be_hidden()
        answer = page.locator("details .highlight").first
        expect(answer).to_be_hidden()
        page.locator("summary").first.click()
        expect(answer).to_be_visible()


def test_the_picture_follows_the_theme(visit):
    corner = (
        "canvas => canvas.getContext('2d').getImageData(0, 0, 1, 1).data.slice(0, 3).join(', ')"
    )
    with visit("03", color_scheme="dark") as page:
        for color in ("17, 17, 17", "255, 255, 255"):
            expect(page.locator("html")).to_have_css("background-color", f"rgb({color})")
            settle(page)
            assert page.locator(".svmviz-canvas").first.evaluate(corner) == color
            page.get_by_role("button", name="Dark").click()


@pytest.mark.parametrize("name", NAMES)
def test_a_page_is_typeset_and_linked_and_fits_a_phone(visit, book, name):
    prose = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "markdown")
    with visit(name, PHONE) as page:
        unfold(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.locator(".equation").count() == prose.count("$$") // 2
        assert not re.search(
            r"\$\S*\$|\\[a-z]{2}", "".join(page.locator(".prose").all_inner_texts())
        )
        if page.locator("math").count():
            assert page.evaluate("document.fonts.ready.then(([font]) => font.status)") == "loaded"
        for link in page.locator("a").evaluate_all("all => all.map((a) => a.getAttribute('href'))"):
            if link.startswith("#"):
                assert page.locator(f'[id="{link[1:]}"]').count() == 1
            else:
                assert link.startswith("http") or (book / link).exists()


@pytest.mark.parametrize("name", NAMES)
def test_every_slide_fits_at_a_readable_size_and_none_holds_a_solution(visit, name):
    with visit(f"slides/{name}") as page:
        slides = page.evaluate(MEASURE_SLIDES)
        height, overflow, size = np.transpose(slides)
        assert len(slides) > sum(cell.source.startswith("## ") for cell in read(name).cells) > 0
        assert height.min() > 700
        assert overflow.max() <= 1, f"slide {overflow.argmax() + 1}"
        assert size.min() >= 24, f"slide {size.argmin() + 1}"
        assert page.locator("details").count() == 0
        exercises = sum(tagged(cell, "exercise") for cell in read(name).cells)
        assert page.locator(".exercise").count() == exercises


def test_a_deck_is_turned_by_keys_and_its_explorer_is_live(visit):
    with visit("slides/07") as page:
        while not page.locator(".explorer").is_visible():
            place = page.locator(".place").text_content()
            assert len(set(place.split(" / "))) == 2, "the deck ended"
            page.keyboard.press("ArrowRight")
        place, before = page.locator(".place").text_content(), readout(page)
        control(page, "C").press("ArrowRight")
        assert readout(page) != before
        expect(page.locator(".place")).to_have_text(place)
        page.keyboard.press("PageDown")
        expect(page.locator(".explorer")).to_be_hidden()


def test_an_explorers_words_are_not_cut_off_on_a_page(visit):
    with visit("05") as page:
        course, own = page.locator(".svmviz-side").all()
        for words in (course, own):
            assert words.evaluate("box => box.scrollHeight - box.clientHeight") <= 1


@pytest.mark.parametrize("name", ["index", "07", "14"])  # between them, every kind of content
def test_axe_finds_nothing_serious_on_a_page(visit, name):
    with visit(name) as page:
        unfold(page)
        assert not serious_violations(page, "html")
        page.set_viewport_size(PHONE)
        page.get_by_role("button", name="Dark").click()
        settle(page)
        assert not serious_violations(page, "html")


@pytest.mark.parametrize(("theme", "viewport"), [("light", LAPTOP), ("dark", ZOOMED)])
def test_axe_finds_nothing_serious_in_a_deck(visit, theme, viewport):
    with visit("slides/07", viewport, color_scheme=theme) as page:
        for selector in (".explorer", "img"):
            turn_to(page, selector)
            assert not serious_violations(page, "html"), selector


def test_a_page_works_by_keyboard_alone(visit):
    with visit("07", PHONE) as page:

        def use(target, key="Enter"):
            tab_to(page, target)
            expect(target).to_be_in_viewport()
            page.keyboard.press(key)

        use(page.get_by_role("button", name="Lessons"))
        use(page.get_by_role("link", name="Two at a time"))
        expect(page.locator("#contents")).to_be_hidden()
        for target, key in [
            (page.get_by_role("button", name="Step"), "Enter"),
            (control(page, "step"), "ArrowRight"),
            (control(page, "C"), "ArrowRight"),
        ]:
            before = readout(page)
            use(target, key)
            assert readout(page) != before
        use(page.locator(".svmviz-canvas"), "n")
        expect(page.locator(".svmviz-tip")).to_be_visible()
        code = page.locator("pre", has_text="def step_size")
        use(code, "ArrowRight")
        expect(code).not_to_have_js_property("scrollLeft", 0)
        use(page.locator("summary").first)
        expect(page.locator("details .highlight").first).to_be_visible()
        use(page.get_by_role("link", name="Next"))
        page.wait_for_url("**/08_*")
        settle(page)
        use(page.get_by_role("button", name="Dark"), "Space")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        use(page.get_by_role("link", name="Slides"))
        page.wait_for_url("**/slides/08_*")


def test_a_decks_keys_come_back_from_its_controls_and_buttons(visit):
    with visit("slides/07") as page:
        slide = turn_to(page, ".explorer")
        tab_to(page, control(page, "C"))
        page.keyboard.press("Escape")
        page.keyboard.press("ArrowRight")
        expect(slide).to_be_hidden()
        page.get_by_role("button", name="Previous slide").click()
        expect(slide).to_be_visible()
        page.keyboard.press("Space")
        expect(slide).to_be_hidden()
        tab_to(page, page.get_by_role("button", name="Previous slide"))
        page.keyboard.press("Space")
        expect(slide).to_be_visible()


def test_the_arrows_scroll_a_zoomed_slide_before_they_turn_it(visit):
    with visit("slides/07", ZOOMED) as page:
        slide = turn_to(page, "img")
        code = slide.locator("pre").first
        tab_to(page, code)
        page.keyboard.press("ArrowRight")
        expect(code).not_to_have_js_property("scrollLeft", 0)
        unseen = "slide => slide.scrollHeight - slide.clientHeight - slide.scrollTop"
        assert slide.evaluate(unseen) > 1
        while slide.evaluate(unseen) > 1:
            page.keyboard.press("ArrowDown")
            assert slide.is_visible()
        page.keyboard.press("ArrowDown")
        expect(slide).to_be_hidden()
