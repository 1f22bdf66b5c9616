"""Drives an installed Firefox over WebDriver BiDi, because Playwright drives only a build of its own."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox") or shutil.which("firefox-esr")
PATIENCE = 90  # seconds
KEYS = {"Tab": "\ue004", "Enter": "\ue006", "End": "\ue010", "Home": "\ue011", "ArrowRight": "\ue014", "Space": " "}
# With no names looked up and no proxy, Firefox's own services stay off the network.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1}


class Tab:
    def __init__(self, socket):
        self.socket, self.ids = socket, count()
        self.errors, self.requests = [], []
        self.call("session.new", capabilities={})
        self.target = {"context": self.call("browsingContext.create", type="tab")["context"]}
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self.call("browsingContext.setViewport", viewport={"width": 1366, "height": 768}, **self.target)

    def call(self, method, **params):
        asked = next(self.ids)
        self.socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE))).get("id") != asked:
            event = message["params"]
            if message["method"] == "network.beforeRequestSent":
                self.requests.append(event["request"]["url"])
            elif event["type"] == "javascript":
                self.errors.append(event["text"])
        assert message["type"] == "success", message
        return message["result"]

    def visit(self, address):
        self.call("browsingContext.navigate", url=address, wait="complete", **self.target)

    def evaluate(self, expression):
        """`$` finds an element, and `$$` all of them."""
        script = f"""(($, $$) => JSON.stringify(({expression}) ?? null))(
            selector => document.querySelector(selector), selector => [...document.querySelectorAll(selector)])"""
        answer = self.call("script.evaluate", expression=script, target=self.target, awaitPromise=False)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return _eventually(lambda: self.evaluate(expression), expression)

    def press(self, *keys):
        strokes = [{"type": way, "value": KEYS.get(key, key)} for key in keys for way in ("keyDown", "keyUp")]
        self._act("key", strokes)

    def point_at(self, x, y, click=False):
        clicks = [{"type": way, "button": 0} for way in ("pointerDown", "pointerUp") if click]
        self._act("pointer", [{"type": "pointerMove", "x": round(x), "y": round(y)}, *clicks])

    def middle(self, element):
        box = self.wait_for(f"{element}?.getBoundingClientRect()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, text):
        found = f"$$('button, label').find(each => (each.ariaLabel ?? each.innerText.trim()) === {json.dumps(text)})"
        self.point_at(*self.middle(found), click=True)

    def _act(self, device, actions):
        self.call("input.performActions", actions=[{"type": device, "id": device, "actions": actions}], **self.target)


@contextmanager
def firefox(profile):
    """Yields a tab. `profile` is an empty folder."""
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    assert FIREFOX, "Firefox is not on PATH."
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = _eventually(lambda: _port_in(profile), "Firefox to start")
            with connect(f"ws://127.0.0.1:{port}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def _port_in(profile):
    with suppress(FileNotFoundError, json.JSONDecodeError):
        return json.loads((profile / "WebDriverBiDiServer.json").read_text())["ws_port"]


def _eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := attempt()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.05)
    return result
