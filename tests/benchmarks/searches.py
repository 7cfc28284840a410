"""What a reader's browser downloads and waits for."""

from contextlib import contextmanager
from statistics import median
from urllib.parse import quote

from tests.benchmarks.measuring import KB, REPEATS, SECONDS, report
from tests.browser.driver import chromium, serving

QUERIES = ("treasury", "points", '"simple majority"', "§208", '"the rule"')
DRAFT = (
    "Whenever a proposal is adopted, its author pays one tenth of the points awarded into a common treasury. "
    "At the end of each full circuit of turns, the treasury is divided equally among the players who voted against "
    "the winning side, and any remainder is carried over. No player may draw from it twice in succession, and a "
    "judge who has been overruled on appeal forfeits that share."
)
_LINK = {"offline": False, "latency": 40, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}


@contextmanager
def visits(site):
    """Yields a function that opens an address with an empty cache, at 20 Mbit/s and 40 ms.

    It waits until the page has an element that matches a selector, and returns the kilobytes and seconds.
    """
    with serving(site) as (address, sizes), chromium() as browser:
        browser.new_page().goto(address)  # The first page that a browser opens pays for starting it.

        def visit(path, selector):
            with browser.new_context() as context:
                page = context.new_page()
                page.on("pageerror", print)
                page.on("requestfailed", lambda request: print(request.url, request.failure))
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", _LINK)
                sizes.clear()
                page.goto(address + path, wait_until="commit")
                shown = page.wait_for_function(
                    "s => document.querySelector(s) && performance.now()", arg=selector
                )
                return sum(sizes) / 1000, shown.json_value() / 1000

        yield visit


def first_searches(site, kind, queries=QUERIES):
    """The worst kilobytes and seconds over the queries."""
    with visits(site) as visit:
        costs = [
            [visit(f"search.html?q={quote(query)}&kind={kind}", "#results li") for _ in range(REPEATS)]
            for query in queries
        ]
    by_query = (map(median, zip(*loads, strict=True)) for loads in costs)
    return map(max, zip(*by_query, strict=True))


def searches(site):
    for kind, label, most in (("law", "the law", 400), ("", "everything", 700)):
        kilobytes, seconds = first_searches(site, kind)
        report(f"First search of {label}, page included", kilobytes, KB, at_most=most)
        report(f"First search of {label}, time to results", seconds, SECONDS, at_most=1)
    with visits(site) as visit:
        loads = [visit(f"search.html?like={quote(DRAFT)}", "#results li") for _ in range(REPEATS)]
    kilobytes, seconds = map(median, zip(*loads, strict=True))
    report("Has anyone tried this, for a pasted draft, page included", kilobytes, KB, at_most=1500)
    report("Has anyone tried this, time to results", seconds, SECONDS, at_most=2)
