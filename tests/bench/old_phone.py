"""uv run python -m tests.bench.old_phone: a first hand on a slow processor and a slow line.

A new visitor in Chromium, with an empty cache, looks at the lobby, taps Quick start, and plays a
hand against bots by the hints. It reports the wait for the first card, the longest task from the
deal until the result has been celebrated, and the bytes transferred, leaving out the voices.
"""

import argparse
import shutil
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support import head_start
from tests.support.site import Site

# The preset of that name in Chromium's developer tools. Throughputs are in bytes a second.
SLOW_4G = {"latency": 562.5, "downloadThroughput": 180_000, "uploadThroughput": 84_375}
CELEBRATION_MS = 6000
NOTE_TIMES = """
addEventListener("click", () => (sessionStorage.tappedAt ??= Date.now()), true);
window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
addEventListener("htmx:wsBeforeMessage", () => (window.frameAt = performance.now()));
addEventListener("htmx:wsAfterMessage", () => {
  if (window.dealtAt || !document.querySelector("#own-cards .card")) return;
  window.dealtAt = frameAt;
  requestAnimationFrame(lookForCard);
});
// A card has shown once its picture has come, and the frame that holds it is drawn.
function lookForCard() {
  if (!document.querySelector("#own-cards use")?.getBBox().width) {
    return requestAnimationFrame(lookForCard);
  }
  setTimeout(() => console.log("first card", Date.now() - sessionStorage.tappedAt));
}
"""
# One tap, if there is one to make. The landlord has the most cards to draw.
TAP = """() => {
  const find = (selector) => document.querySelector(selector);
  const button = (value) => find(`#controls [value="${value}"]:enabled`);
  if (find(".has-answered")) return false;
  (find("#chooser [ws-send]") ?? find('#controls [aria-keyshortcuts="3"]:enabled')
    ?? (find(".should-pass") && button("pass"))
    ?? (find('#own-cards [aria-checked="true"]') && button("play"))
    ?? button("hint") ?? button("pass"))?.click();
  return find("#result .panel") !== null;
}"""
LONGEST_TASK = """Math.max(0, ...tasks
  .filter(({ startTime, duration }) => startTime + duration > dealtAt)
  .map(({ duration }) => duration))"""


def visit(chromium, site, look_s, slowdown):
    page = chromium.new_page(
        viewport={"width": 390, "height": 844}, locale="zh-CN", is_mobile=True, has_touch=True
    )
    page.set_default_timeout(600_000)
    page.add_init_script(NOTE_TIMES)
    devtools = page.context.new_cdp_session(page)
    urls, sizes = {}, {}
    devtools.on(
        "Network.responseReceived", lambda it: urls.update({it["requestId"]: it["response"]["url"]})
    )
    devtools.on(
        "Network.loadingFinished",
        lambda it: sizes.update({it["requestId"]: it["encodedDataLength"]}),
    )
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_4G})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.goto(site.url)
    page.wait_for_timeout(look_s * 1000)
    # Until then nothing is asked of the page, whose slow processor would have to answer.
    with page.expect_console_message(lambda line: line.text.startswith("first card")) as shown:
        page.tap(".hero .primary")
    while not page.evaluate(TAP):
        page.wait_for_timeout(1000)
    page.wait_for_timeout(CELEBRATION_MS)
    figures = {
        "first card, ms": int(shown.value.text.split()[-1]),
        "longest task, ms": page.evaluate(LONGEST_TASK),
        "KB": sum(size for each, size in sizes.items() if "/voices/" not in urls.get(each, ""))
        / 1000,
    }
    page.context.close()
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument(
        "--look", type=float, nargs="+", default=[5, 0], help="seconds in the lobby"
    )
    parser.add_argument("--slowdown", type=float, default=6)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-gpu", "--force-gpu-mem-available-mb=0"],
        )
        site = Site(head_start.give(folder))
        try:
            site.start()
            for look_s in options.look:
                seen = [
                    visit(chromium, site, look_s, options.slowdown) for _ in range(options.visits)
                ]
                for name in seen[0]:
                    values = [figures[name] for figures in seen]
                    print(
                        f"{look_s:g} s in the lobby: {name:17}{median(values):6.0f}"
                        f" ({min(values):.0f} to {max(values):.0f})",
                        flush=True,
                    )
        finally:
            site.stop()


if __name__ == "__main__":
    main()
