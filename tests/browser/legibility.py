"""Checks that a page can be read.

They find text that is under 14 px (18 px with 大字), too faint for WCAG AA, cut off or overlapping;
sideways scrolling; and a main button that is out of sight. Contrast is judged against the
backgrounds of the text's ancestors, so text that lies on a picture needs a ground of its own.
"""

from pathlib import Path

SIZES = ((1280, 800), (844, 390), (390, 844))
FIND_FAULTS = Path(__file__).with_suffix(".js").read_text()
SET_LARGE_TEXT = """isOn => {
    document.documentElement.classList.toggle("large-text", isOn);
    dispatchEvent(new Event("resize"));
}"""


def faults_now(page, *, within="body", main_button=None):
    """Both options are selectors. The first visible match of `main_button` is the one."""
    return page.evaluate(FIND_FAULTS, {"within": within, "mainButton": main_button})


def faults_of(page, *, sizes=SIZES, **options):
    """Look at each size, with and without 大字, and leave the page as it was."""
    faults, before = [], page.viewport_size
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for is_large in (True, False):
            page.evaluate(SET_LARGE_TEXT, is_large)
            where = f"{width}×{height}{' 大字' * is_large}"
            faults += [f"{where} {fault}" for fault in faults_now(page, **options)]
    page.set_viewport_size(before)
    return faults


def assert_legible(page, **options):
    faults = faults_of(page, **options)
    assert not faults, "\n".join([page.url, *faults])
