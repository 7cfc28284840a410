import shutil
from contextlib import ExitStack

import pytest

from tests.browser.driver import chromium, chromium_path, serving
from tests.browser.games import write_games
from tests.support import EXAMPLES, run


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as launched:
        yield launched


def _built(folder, page_weight=None):
    write_games(shutil.copytree(EXAMPLES, folder / "archive"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr("statutebook.pages.game.volumes.SHELF_SIZE", 2000)
        patch.setattr("statutebook.pages.game.volumes.VOLUME_GROWTH", 50)
        if page_weight:
            patch.setattr("statutebook.pages.parts.PAGE_WEIGHT", page_weight)
        result = run("build", "--cache-dir", "cache")
    assert result.exit_code == 0, result.output
    return folder / "site"


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """The examples and the games of games.py. Their wordings fill several volumes, as a great game's do."""
    return _built(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="package")
def site_in_parts(tmp_path_factory):
    """The same, with every list of more than ten rows published in parts."""
    return _built(tmp_path_factory.mktemp("parts"), page_weight=6000)


@pytest.fixture
def visit(browser):
    """Opens a page of a site. A script error or a request to another host fails the test.

    So does a failed request, unless the test says that one `may_fail`. With no `path`, nothing is opened yet.
    """
    faults = []
    with ExitStack() as stack:

        def open_page(site, path=None, may_fail=False, **options):
            address, _ = stack.enter_context(serving(site))
            context = stack.enter_context(browser.new_context(base_url=address, **options))
            context.route(
                lambda url: not url.startswith(address),
                lambda route: (faults.append(route.request.url), route.abort()),
            )
            page = context.new_page()
            page.set_default_timeout(15_000)
            page.on("pageerror", faults.append)
            if not may_fail:
                page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
            if path:
                page.goto(path)
            return page

        yield open_page
    assert faults == []
