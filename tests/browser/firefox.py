"""Driving the system's Firefox, which Playwright cannot, through its own protocol, Marionette."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 60
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}
"""Firefox chooses a free port, and can look up no host's name."""


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "Firefox never got there"
        time.sleep(0.05)
    return found


class Marionette:
    def __init__(self, stream):
        self.stream = stream
        self._receive()
        self.send("NewSession")

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script=f"return {expression}", args=arguments)["value"]

    def expect_text(self, selector, words):
        text = "document.querySelector(arguments[0])?.textContent ?? ''"
        eventually(lambda: words in self.evaluate(text, selector))

    def click(self, selector):
        self.send("ElementClick", id=self._element(selector))

    def type(self, selector, keys):
        self.send("ElementSendKeys", id=self._element(selector), text=keys)

    def _element(self, selector):
        (reference,) = self.send("FindElement", using="css selector", value=selector)["value"].values()
        return reference

    def _receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.stream.read(1)) not in (b":", b""):
            length += digit
        return json.loads(self.stream.read(int(length)))


@contextmanager
def firefox(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    line = [firefox_path(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    port_file = profile / "MarionetteActivePort"
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = int(eventually(lambda: port_file.exists() and port_file.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Marionette(stream)
        finally:
            process.terminate()
