"""uv run python -m tests.bench.first_card: how soon the cards come, and with whose randomness.

A new visitor in Chromium taps Quick start and is dealt in against bots. Then the hand is left to
auto-play, and the visitor asks for the next. Several checkouts can be named, and take turns.
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from statistics import median

from playwright.async_api import async_playwright

from tests.support.site import ROOT, Site

# A round trip in milliseconds, and how many times slower the browser's processor is.
VISITORS = {"near": (0, 1), "tunnel": (300, 1), "far, old phone": (1000, 4)}
NOTE_TIMES = """
addEventListener("click", () => (sessionStorage.tappedAt = Date.now()), true);
new MutationObserver(() => {
  const isDealt = document.querySelector("#state[data-stage=playing]");
  if (!isDealt) window.waitedMs = null;
  else window.waitedMs ??= Date.now() - sessionStorage.tappedAt;
}).observe(document, { childList: true, subtree: true });
"""


async def slow_line(port, round_trip_ms):
    """Start a relay to a port on loopback, which holds everything back for half a round trip."""

    async def carry(reader, writer):
        on_the_way = asyncio.Queue()

        async def take_in():
            with suppress(OSError):
                while data := await reader.read(65536):
                    on_the_way.put_nowait((time.monotonic() + round_trip_ms / 2000, data))
            on_the_way.put_nowait(None)

        taking_in = asyncio.create_task(take_in())
        while packet := await on_the_way.get():
            await asyncio.sleep(packet[0] - time.monotonic())
            writer.write(packet[1])
        await taking_in
        writer.close()

    async def join(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer))

    return await asyncio.start_server(join, "127.0.0.1", 0)


async def visit(chromium, site, round_trip_ms, slowdown):
    """Return, for two deals, the wait for the cards and whether the deal had our randomness."""
    line = await slow_line(site.port, round_trip_ms)
    page = await chromium.new_page(viewport={"width": 390, "height": 844}, locale="zh-CN")
    page.set_default_timeout(120_000)
    await page.add_init_script(NOTE_TIMES)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await page.goto(f"http://127.0.0.1:{line.sockets[0].getsockname()[1]}/")

    async def deal_after(button):
        await page.click(button)
        await page.wait_for_selector("#state[data-stage=playing]", state="attached")
        waited_ms, slug = await page.evaluate("[waitedMs, state.dataset.hand]")
        [(randomness,)] = site.sql(f"SELECT randomness FROM game_hand WHERE slug = '{slug}'")
        return waited_ms, any(json.loads(randomness))

    first = await deal_after(".hero .primary")
    await page.wait_for_selector('#controls [value="pass"]')
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    while not await page.locator('#result [value="ready"]').count():  # a redeal ends auto-play
        await page.evaluate("document.querySelector('.tool.autoplay')?.click()")
        await asyncio.sleep(1.5)
    await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    await asyncio.sleep(2)  # the result is read
    following = await deal_after('#result [value="ready"]')
    await page.evaluate("document.getElementById('leave-form').submit()")
    await page.wait_for_url(lambda url: "/tables/" not in url, wait_until="commit")
    await page.context.close()
    line.close()
    return {"first": first, "next": following}


async def measure(sites, visits):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-gpu", "--force-gpu-mem-available-mb=0"],
        )
        for name, conditions in VISITORS.items():
            deals = defaultdict(list)
            for site in sites * visits:
                for which, deal in (await visit(chromium, site, *conditions)).items():
                    deals[which, str(site.cwd)].append(deal)
            for (which, checkout), seen in sorted(deals.items()):
                waits_ms, had_randomness = zip(*seen, strict=True)
                print(
                    f"{name:16}{which:6}{median(waits_ms):6.0f} ms"
                    f" ({min(waits_ms)} to {max(waits_ms)}),"
                    f" {sum(had_randomness)} of {visits} with the player's randomness  {checkout}",
                    flush=True,
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", default=[ROOT])
    parser.add_argument("--visits", type=int, default=5)
    options = parser.parse_args()
    with ExitStack() as stack:
        sites = []
        for checkout in options.checkouts:
            site = Site(stack.enter_context(tempfile.TemporaryDirectory()), cwd=checkout).start()
            stack.callback(site.stop)
            site.hurry()
            sites.append(site)
        asyncio.run(measure(sites, options.visits))


if __name__ == "__main__":
    main()
