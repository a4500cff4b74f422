"""A stock Firefox, which Playwright cannot drive. It takes WebDriver's commands on a socket."""

import contextlib
import json
import socket
import subprocess
import time

from web.browser.tab import PATIENCE_MS


def until(found, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := found()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()  # Its greeting.
        self.command("NewSession")

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def command(self, name, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._read()
        assert not error, error
        return (result or {}).get("value")

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)

    def visit(self, address):
        for url in ("about:blank", address):
            self.command("Navigate", url=url)

    def find(self, selector, text=""):
        script = """return [...document.querySelectorAll(arguments[0])].find(
            each => each.checkVisibility() && each.textContent.includes(arguments[1]))"""
        return until(lambda: self.run(script, selector, text), f"{selector} with '{text}'")

    def press(self, element, *buttons, times=1):
        """Put these mouse buttons down on an element, and then let them all go."""
        move = {"type": "pointerMove", "origin": element, "x": 0, "y": 0}
        kinds = ("pointerDown", "pointerUp") * times
        presses = [{"type": kind, "button": button} for kind in kinds for button in buttons]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *presses]}
        self.command("PerformActions", actions=[mouse])

    def enter(self, text):
        keys = [*text, "\ue007"]  # WebDriver's name for Enter.
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keys", "actions": presses}])


@contextlib.contextmanager
def launched(program, profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);', encoding="utf-8")
    port = profile / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            number = until(lambda: port.exists() and port.read_text(encoding="utf-8"), "Firefox")
            connection = socket.create_connection(("127.0.0.1", int(number)), 600)
            with connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
