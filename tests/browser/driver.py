"""Serving a folder on this machine, and opening it in the system's Chromium."""

import re
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect, sync_playwright

MOUNT = "/archive/"
"""Sites are served under a sub-path, so that a link which assumes the root breaks."""

SCRIPT = "**/bundles/*.js"
SCREENS = {"desktop": {}, "phone": {"has_touch": True, "viewport": {"width": 360, "height": 640}}}

expect.set_options(timeout=15_000)


def chromium_path():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium_path(), args=quiet) as browser,
    ):
        yield browser


@contextmanager
def serving(folder):
    """Yields the site's address, and a list that gains the size of each response."""
    sizes = []

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def __init__(self, *arguments):
            super().__init__(*arguments, directory=str(folder))

        def translate_path(self, path):
            return super().translate_path(
                path.removeprefix(MOUNT[:-1]) if path.startswith(MOUNT) else "/outside"
            )

        def send_head(self):
            del self.headers[
                "If-Modified-Since"
            ]  # It counts in seconds, and a test may publish twice in one.
            return super().send_head()

        def send_header(self, keyword, value):
            if keyword == "Content-Length":
                sizes.append(int(value))
            super().send_header(keyword, value)

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, request, client_address):
            """The browser drops its connections when a page closes."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{MOUNT}", sizes
        finally:
            server.shutdown()


def visible(page, selector):
    return page.locator(f"{selector}:visible")


def expect_address(page, ending):
    expect(page).to_have_url(re.compile(f"{re.escape(ending)}$"))


def hold(page, pattern):
    """Requests that match get no answer until the function that is returned is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        for route in held:
            route.continue_()
        page.unroute(pattern)

    return release


def top(locator):
    """How far down the screen an element is."""
    return round(locator.bounding_box()["y"])


def scroll_to(page, height):
    page.evaluate("top => new Promise((done) => { scrollTo(0, top); requestAnimationFrame(done); })", height)
    expect_height(page, height)


def expect_height(page, height):
    page.wait_for_function("height => Math.abs(scrollY - height) < 2", arg=height)
