"""What a reader's browser downloads and waits for."""

import re
import subprocess
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

from tests.benchmarks.measuring import COUNT, KB, REPEATS, TIMES, report
from tests.browser.driver import chromium, serving
from tests.support import ROOT

QUERIES = ("treasury", "points", '"simple majority"', "§208", '"the rule"')
FIRST_RESULT, WHOLE_ANSWER = "#results li", "#search-status:not(:empty)"
_LINK = {"offline": False, "latency": 40, "downloadThroughput": 2_500_000, "uploadThroughput": 2_500_000}
_WATCH = """new MutationObserver(() => {
  if (document.querySelector(%r)) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
_PAGEFIND = """<link href="pagefind/pagefind-ui.css" rel="stylesheet"><script src="pagefind/pagefind-ui.js"></script>
<div id="found"></div>
<script>new PagefindUI({ element: "#found" }).triggerSearch(new URL(location).searchParams.get("q"))</script>"""


class Visit(NamedTuple):
    kilobytes: float
    seconds: float
    requests: float


@contextmanager
def visits(site):
    """Yields a function that opens an address with an empty cache, at 20 Mbit/s and 40 ms.

    The time is until the page has an element that matches a selector. The rest is counted until it is idle.
    """
    with serving(site) as (address, sizes), chromium() as browser:
        browser.new_page().goto(address)  # The first page that a browser opens pays for starting it.

        def visit(path, selector):
            with browser.new_context() as context:
                page = context.new_page()
                page.on("pageerror", print)
                page.on("requestfailed", lambda request: print(request.url, request.failure))
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", _LINK)
                page.add_init_script(_WATCH % selector)
                sizes.clear()
                page.goto(address + path, wait_until="commit")
                shown = page.wait_for_function("window.shownAt", polling=100).json_value()
                page.wait_for_load_state("networkidle")
                return Visit(sum(sizes) / 1000, shown / 1000, len(sizes))

        yield lambda path, selector, repeats=REPEATS: Visit(
            *map(median, zip(*(visit(path, selector) for _ in range(repeats)), strict=True))
        )


def worst(visited):
    return Visit(*map(max, zip(*visited, strict=True)))


def first_searches(visit, kind, queries=QUERIES, repeats=REPEATS):
    return [visit(f"search.html?q={quote(query)}&kind={kind}", FIRST_RESULT, repeats) for query in queries]


def searches(site, long_text):
    """`long_text` is something that a reader might paste."""
    _add_pagefind(site)
    with visits(site) as visit:
        rule = visit("games/067/rules/202.html", ".law", 1)
        report("Requests for a first visit to a rule's page", rule.requests, COUNT, at_most=10)
        of_law = worst(first_searches(visit, "law", repeats=1))
        report("First search of the law, page included", of_law.kilobytes, KB, at_most=400)
        ours = first_searches(visit, "")
        report("First search of everything, page included", worst(ours).kilobytes, KB, at_most=700)
        report("Its requests", worst(ours).requests, COUNT, at_most=25)
        for query, our in zip(QUERIES, ours, strict=True):
            its = visit(f"pagefind.html?q={quote(query)}", ".pagefind-ui__result-link")
            measure = (
                f"First results for {query} ({our.seconds:.2f} s), over Pagefind's ({its.seconds:.2f} s)"
            )
            report(measure, our.seconds / its.seconds, TIMES, at_most=1)
        _long_queries(visit, long_text.replace('"', "").split()[:500])


def _long_queries(visit, words):
    word = visit(f"search.html?q={QUERIES[0]}", WHOLE_ANSWER)
    queries = {
        "A pasted text of 500 words": " ".join(words),
        "The same in quotes": f'"{" ".join(words)}"',
        "Its first 60 words": " ".join(words[:60]),
        "300 times one word, in quotes": f'"{"the " * 300}"',
        "500 numbers": " ".join(map(str, range(500))),
    }
    for name, query in queries.items():
        long = visit(f"search.html?q={quote(query)}", WHOLE_ANSWER)
        measure = (
            f"{name} ({long.seconds:.2f} s, {long.kilobytes:.0f} KB), over one word ({word.seconds:.2f} s)"
        )
        report(measure, long.seconds / word.seconds, TIMES, at_most=3)


def _add_pagefind(site):
    """It gets the games' pages, and our search page with its own box in place of our form and our script.

    Transcripts and the pages of single wordings only repeat the others, and we do not index them either.
    """
    pages = "games/*/{rules/*,turns/*,observations}.html"
    line = [ROOT / "node_modules/.bin/pagefind", "--site", site, "--glob", pages, "--root-selector", "main"]
    subprocess.run(line, check=True, capture_output=True)
    page = re.sub(r"<script src=.*?</script>", "", (site / "search.html").read_text())
    page = re.sub(r'<form class="search.*</ol>', _PAGEFIND + "<div>", page, flags=re.DOTALL)
    (site / "pagefind.html").write_text(page)
