from contextlib import ExitStack

import pytest

from tests.browser.driver import chromium, chromium_path, serving


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a page of a site. A script error, a failed request or a request to another host fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(site, path, **options):
            address, _ = stack.enter_context(serving(site))
            context = stack.enter_context(browser.new_context(base_url=address, **options))
            context.route(
                lambda url: not url.startswith(address),
                lambda route: (faults.append(route.request.url), route.abort()),
            )
            page = context.new_page()
            page.set_default_timeout(15_000)
            page.on("pageerror", faults.append)
            page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
            page.goto(path)
            return page

        yield open_page
    assert faults == []
