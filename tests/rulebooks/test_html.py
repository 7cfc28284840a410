"""HTML as word processors and old sites write it."""

import pytest

from tests.rulebooks.reading import book_of

NAME = 'We are <a href="https://example.org/">Tea</a>.'
PAGES = {
    "Word": f"""
        <!--[if gte mso 9]><xml><o:Author>SECRET</o:Author></xml><![endif]-->
        <p><b>ARTICLE I. </b><b>NAME</b><o:p></o:p></p>
        <p><![if !supportLists]>Section 1.&nbsp;&nbsp; <![endif]>{NAME}<span class=msoDel><del>SECRET</del></span></p>
        <p>Section 2. Dues are <a href="file:///C:/SECRET/dues.xls">ten</a><a class=msocomanchor>[A1]</a></p>
        <div style="mso-element:comment-list"><p>SECRET</p></div>""",
    "Google Docs": """
        <h1><span>ARTICLE I. NAME</span></h1>
        <p>Section 1. We are <a href="https://www.google.com/url?q=https://example.org/&amp;ust=17">Tea</a>.</p>
        <p>Section 2. Dues are ten<sup><a href="#cmnt1" id="cmnt_ref1">[a]</a></sup></p>
        <div><p><a href="#cmnt_ref1" id="cmnt1">[a]</a>SECRET</p><p>SECRET</p></div>""",
    "a table for layout": f"""
        <table><tr><td>Home</td><td><b>ARTICLE I. NAME</b><br><br>
        Section 1. {NAME}<br><br>Section 2. Dues are ten</td></tr></table>""",
}


@pytest.mark.parametrize("origin", PAGES)
def test_the_same_rules_whatever_wrote_the_page(origin):
    book = book_of(f"<html><body>{PAGES[origin]}</body></html>", "bylaws.html")
    assert {number: rule.text for number, rule in book.rules.items()} == {
        "I": "",
        "I.1": "We are [Tea](https://example.org/).",
        "I.2": "Dues are ten",
    }
    assert "SECRET" not in repr(book)
