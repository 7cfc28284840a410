"""The browser is held to the cases that the Python tests use."""

import json

import Stemmer

from statutebook.search.terms import BUCKETS, bucket, normalise, terms
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def in_browser(page, module, function, values):
    script = f"async (values) => values.map((await import('./assets/statutebook/{module}.js')).{function})"
    return page.evaluate(script, values)


def test_names_are_ordered_and_folded_as_in_python(visit, example_site):
    page = visit(example_site, "search.html")
    names = json.loads((FIXTURES / "text/order.json").read_bytes())
    script = "async (names) => names.sort((await import('./assets/statutebook/order.js')).compareNames)"
    assert page.evaluate(script, names[::-1]) == names
    cases = json.loads((FIXTURES / "text/folding.json").read_bytes())
    assert in_browser(page, "folding", "fold", list(cases)) == list(cases.values())


def test_queries_are_split_and_stemmed_as_the_index_is(visit, example_site):
    page = visit(example_site, "search.html")
    cases = json.loads((FIXTURES / "search/terms.json").read_bytes())
    assert in_browser(page, "search/terms", "terms", list(cases)) == list(cases.values())
    every = [*(term for each in cases.values() for term in each), "player:Émile", "𝒳𝒳𝒳𝒳𝒳"]
    assert [each % BUCKETS for each in in_browser(page, "search/terms", "bucket", every)] == list(
        map(bucket, every)
    )
    prose = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    words = sorted({word for word in terms(normalise(prose)) if word.isascii() and word.isalpha()})
    stems = in_browser(page, "search/stemmer", "englishStem", words)
    assert dict(zip(words, stems, strict=True)) == dict(
        zip(words, Stemmer.Stemmer("en").stemWords(words), strict=True)
    )
