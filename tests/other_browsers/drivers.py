"""Drives Debian's Firefox and WebKit.

Playwright drives only its own builds of them, and Debian has no geckodriver. Both browsers take
WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
"""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress

from tests.support.programs import require_program
from tests.support.site import free_port, wait_until

DOUBLE_CLICK_S = 0.55
_SPOT = """const element = document.querySelector(arguments[0]);
if (!element) return null;
const { left, top, width, height } = element.getBoundingClientRect();
const x = Math.round(left + width / 2), y = Math.round(top + height / 2);
return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;"""


class Browser:
    def __init__(self, send):
        self._send = send

    def go(self, url):
        self._send("url", {"url": url})

    def run(self, script, *arguments):
        return self._send("execute/sync", {"script": script, "args": arguments})

    def count(self, selector):
        return self.run("return document.querySelectorAll(arguments[0]).length", selector)

    def wait_for(self, selector):
        wait_until(lambda: self.count(selector), selector)

    def click(self, selector, times=1):
        """In its middle, with the mouse, once it can be pressed and would be no double click."""
        time.sleep(DOUBLE_CLICK_S)
        spot = wait_until(lambda: self.run(_SPOT, selector), f"{selector} to be in reach")
        steps = [{"type": "pointerMove", **spot}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")] * times
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self._send("actions", {"actions": [mouse | {"actions": steps}]})


@contextmanager
def firefox(folder):
    port, program = free_port(), require_program("firefox-esr", "firefox")
    preferences = {"marionette.port": port, "intl.accept_languages": "zh-CN"}
    preferences |= {"network.dns.disabled": True, "network.proxy.type": 0}  # or it calls its maker
    (folder / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    )
    names = {"url": "Navigate", "execute/sync": "ExecuteScript", "actions": "PerformActions"}
    with ExitStack() as stack:
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
        stack.enter_context(_running(command, folder, port))
        link = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=120))
        stream = stack.enter_context(link.makefile("rb"))

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(name, parameters):
            packet = json.dumps([0, 0, f"WebDriver:{names.get(name, name)}", parameters]).encode()
            link.sendall(b"%d:%b" % (len(packet), packet))
            _, _, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()  # its greeting
        send("NewSession", {})
        yield Browser(send)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = [
        require_program("xvfb-run"),
        "--auto-servernum",
        "--server-args=-screen 0 1280x800x24",
    ]

    def post(path, parameters):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as link:
            link.request("POST", path, json.dumps(parameters))
            response = link.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    with _running([*screen, require_program("WebKitWebDriver"), f"--port={port}"], folder, port):
        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda name, parameters: post(f"/session/{session}/{name}", parameters))


@contextmanager
def _running(command, folder, port):
    """In a process group of its own, so that all that it starts ends with it."""
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # with no GPU it takes most of the time
    process = subprocess.Popen(command, env=environment, start_new_session=True)

    def is_listening():
        assert process.poll() is None, f"{command[0]} stopped"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(is_listening, f"{command[0]} to start")
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()
