"""uv run python -m tests.bench.rush: a party registers, logs in and signs up, each all at once."""

import argparse
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait

from tests.support.client import Visitor
from tests.support.site import Site

PASSWORD = "a long pass phrase"
SMALLEST_OPEN = (
    "SELECT slug FROM tournaments_tournament t JOIN tournaments_event e ON e.id = t.event_id"
    " WHERE status = 'open' ORDER BY most_players"
)


def at_once(site, name, party, act):
    """Meanwhile a stranger keeps looking at the lobby."""
    began, lobby_ms = time.monotonic(), []
    with ThreadPoolExecutor(len(party)) as threads:
        acts = [threads.submit(act, number, visitor) for number, visitor in enumerate(party)]
        while wait(acts, timeout=0.1).not_done:
            asked = time.monotonic()
            assert site.request("/").status == 200
            lobby_ms.append((time.monotonic() - asked) * 1000)
    lobby_ms.sort()
    print(
        f"{name:10}{sum(each.result() for each in acts)} of {len(party)}"
        f" in {time.monotonic() - began:.1f} s; the lobby took"
        f" {lobby_ms[len(lobby_ms) // 2]:.0f} ms in the median, {lobby_ms[-1]:.0f} ms at worst"
    )


def arrive(site, count):
    party = [Visitor(site.url) for _ in range(count)]
    for visitor in party:
        visitor.get("/")
    return party


def register(number, visitor):
    passwords = {"password": PASSWORD, "password_again": PASSWORD}
    path, _page = visitor.post("/register/", nickname=f"Friend{number}", **passwords)
    return path.startswith("/account/recovery-code/")


def log_in(number, visitor):
    return visitor.post("/login/", username=f"Friend{number}", password=PASSWORD)[0] == "/"


def main():
    parser = argparse.ArgumentParser(prog="tests.bench.rush", description=__doc__)
    parser.add_argument("--people", type=int, default=60)
    count = parser.parse_args().people
    servers = {name: os.environ.get(name, "") for name in ("DATABASE_URL", "REDIS_URL")}
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        site = Site(folder, **servers).start()
        try:
            at_once(site, "register", arrive(site, count), register)
            at_once(site, "log in", party := arrive(site, count), log_in)
            path = f"/tournaments/{site.sql(SMALLEST_OPEN)[0][0]}/sign-up/"
            at_once(site, "sign up", party, lambda _, who: "已满" not in who.post(path)[1])
            print("entries  ", site.sql("SELECT count(*) FROM tournaments_entry")[0][0])
        finally:
            site.stop()


if __name__ == "__main__":
    main()
