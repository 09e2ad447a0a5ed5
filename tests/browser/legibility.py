"""Checks that a page can be read.

They find text that is under 14 px (18 px with 大字), too faint for WCAG AA, cut off or overlapping;
a figure that breaks; sideways scrolling; and a main button out of sight. Contrast is judged by the
backgrounds of the text's ancestors, so text that lies on a picture needs a ground of its own.
"""

from pathlib import Path

SIZES = ((1280, 800), (844, 390), (390, 844))
FIND_FAULTS = Path(__file__).with_suffix(".js").read_text()
SET_LARGE_TEXT = """isOn => {
    document.documentElement.classList.toggle("large-text", isOn);
    dispatchEvent(new Event("resize"));
}"""
# In one call, so that no frame is drawn between the two.
FIND_BOTH_WAYS = f"""options => [true, false].map(isOn => {{
    ({SET_LARGE_TEXT})(isOn);
    return ({FIND_FAULTS})(options);
}})"""


def faults_now(page, *, within="body", main_button=None):
    """Both options are selectors. The first visible match of `main_button` is the one."""
    return page.evaluate(FIND_FAULTS, {"within": within, "mainButton": main_button})


def faults_at(page, size, *, within="body", main_button=None):
    """Look at one size, with and without 大字."""
    page.set_viewport_size({"width": size[0], "height": size[1]})
    large, usual = page.evaluate(FIND_BOTH_WAYS, {"within": within, "mainButton": main_button})
    where = f"{size[0]}×{size[1]}"
    return [f"{where} 大字 {fault}" for fault in large] + [f"{where} {fault}" for fault in usual]


def faults_of(page, *, sizes=SIZES, **options):
    """Look at each size, and leave the page as it was."""
    before = page.viewport_size
    faults = [fault for size in sizes for fault in faults_at(page, size, **options)]
    page.set_viewport_size(before)
    return faults


def assert_legible(page, **options):
    faults = faults_of(page, **options)
    assert not faults, "\n".join([page.url, *faults])
