"""A site's menus and footer are no part of the document, even where the markup does not say what they are."""

import pytest

from statutebook.documents.html import html_document
from tests.documents.html_reading import read

TEXT = "The members shall meet in the boathouse once in every month of the year. " * 7
LAW = f"<h2>Article 1</h2><p>{TEXT}</p><h2>Article 2</h2><p>{TEXT}</p>"


def page(before="", after="", first="", last=""):
    return f"<html><body>{before}<div class=law>{first}{LAW}{last}</div>{after}</body></html>".encode()


@pytest.mark.parametrize(
    ("place", "markup", "asides"),
    [
        ("before", "<div><a href=/>Home</a> | <a href=news.html>News</a></div>", ["Home | News"]),
        ("before", "<header><h1><a href=/>Boat Club</a></h1></header>", ["Boat Club"]),
        ("before", "<div><button>Deutsch</button> <button>English</button></div>", ["Deutsch English"]),
        ("first", "<a href=/>Back</a>", ["Back"]),
        (
            "last",
            "<p><a href=#top>To the top</a></p><p>© 2020 Boat Club</p>",
            ["© 2020 Boat Club", "To the top"],
        ),
        ("after", "<div class=page-footer>Since 1990</div>", ["Since 1990"]),
        ("after", "<aside><h3>Open</h3>On Sundays</aside>", ["Open On Sundays"]),
        ("after", "<div>Write to <a href=a.html>Ann</a></div><div>Row on</div>", ["Write to Ann", "Row on"]),
    ],
)
def test_what_the_site_adds_is_set_aside(place, markup, asides):
    source = page(**{place: markup})
    assert read(source) == read(page())
    assert [each.text for each in html_document(source).asides] == asides


@pytest.mark.parametrize(
    ("place", "markup"),
    [
        ("before", "<div class=hero><h1>Bylaws</h1><p>Adopted in 2020. <a href=a.pdf>PDF</a></p></div>"),
        ("before", "<div class=title><button>Preamble</button></div>"),
        ("first", "<button>Preamble</button><div>We row.</div>"),
        ("last", "<p>Members follow this code:</p><p><a href=code.html>The code</a></p>"),
        ("last", "<p>The flag is marked ©, and <a href=flag.html>may not be copied</a>.</p>"),
        ("last", "<h2>Article 3</h2><ul><li><a href=code.html>The code</a></ul>"),
        ("last", "<p>The flag is © 2019 by the club.</p>"),
        ("after", "<section><h2>Article III</h2>Follow <a href=code.html>it</a>, always.</section>"),
        ("last", "Members follow the <a href=code.html>code</a>"),
        ("last", "<b>Members follow the</b> <a href=code.html>code</a>"),
        ("last", "<p>These are law too.</p><ol><li><a href=a.html>Code</a><li><a href=b.html>Fees</a></ol>"),
        ("first", "<a href=/>The Boat Club</a> has these rules."),
        ("before", "The <a href=/>Boat Club</a> has these rules."),
        ("after", "Write to <a href=cox.html>the cox</a> to join."),
        ("after", "<div class=signed>Signed by Ann, the cox</div>"),
        ("after", "<div class='law last'>See <a href=code.html>the code</a> too.</div>"),
        ("after", "<section><h2>Article 3</h2>Follow <a href=code.html>it</a>, always.</section>"),
        ("after", f"<section><h2>Transition</h2>{TEXT}<a href=old.html>See</a></section>"),
    ],
)
def test_what_may_be_the_documents_own_is_kept(place, markup):
    assert html_document(page(**{place: markup})).asides == ()


def test_a_link_in_a_sentence_of_the_main_content_is_kept():
    source = f"<main>{LAW}Members follow the <a href=code.html>code</a></main>".encode()
    assert html_document(source).asides == ()


def test_the_longest_of_several_parts_has_no_surroundings():
    parts = (
        f"<div class=part><div><a href=a.html>Title</a></div><div>{TEXT * n}</div></div>" for n in (9, 1)
    )
    assert html_document("".join(parts).encode()).asides == ()
