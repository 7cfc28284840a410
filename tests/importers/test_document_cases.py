"""Small documents that were once misread, imported whole."""

import pytest

from tests.importers.clones import changes, in_force
from tests.support import contents, need_pandoc, record_of, run

OARS = {"101": "Every rower brings one oar.", "102": "The cox counts the boats at dusk."}
TEXTS = {
    "word-hidden-text": {
        "1": "Each household may rent one plot.",
        "2": "Hoses may be used before nine in the morning.",
    },
    "word-simple-field": {"2": "The chair is chosen under section 1 each spring."},
    "word-equation": {"2": "These rules may be changed by 3/4 of the members present."},
    "word-footnotes": {
        "2": "Dues are 40 pounds a year.<sup>1</sup>\n\n<sup>1</sup> Students pay half of this sum.",
        "4": "On dissolution the music library goes to the town school.",
    },
    "word-list-style": {"101": "The text about Obey is here.", "103": "The text about Points is here."},
    "word-tracked-move": {"102": "The text about Votes is here.", "103": "The mover gains five."},
    "word-local-path": {"101": "Dues are set by rule 102"},
    "word-then-text": {"II.3": "Annual dues are $25, payable by 1 March."},
    "table-rowspan": {
        "2": "The fees are these.\n\n| Class | Season | Fee |\n| --- | --- | --- |\n| Adult | Summer | 60 |\n"
        "| Adult | Winter | 30 |\n| Junior | All year | 15 |"
    },
    "html-hidden-text": {"101": "Dues are ten.", "102": "Meet monthly."},
    "html-gdocs-strike": {
        "1": "Dues are ~~10~~ 15 pounds a year. Members may ~~not~~ bring guests.",
        "2": "A tent covers 6 m<sup>2</sup> at most.",
    },
    "html-gdocs-lists": {
        "2": "1. A leader must carry:\n   a. a map;\n   b. a whistle.\n2. A leader counts heads at every stile."
    },
    "html-unclosed-li": {"1": "Be kind.", "2": "Vote weekly.", "3": "Pay dues."},
    "html-1252": {"101": "Dues are £5 – paid at the café."},
    "rst-comment": OARS,
    "org-comment": OARS,
    "asciidoc-comment": OARS,
    "markdown-fence": {
        "101": "A proposal is laid out like this:\n\n~~~ text sample\n## Rule 102\n\nHats are worn on Fridays.\n~~~"
    },
    "wiki-markup": {
        "102": "Tea is at five.",
        "301": "| Item | Buy | Sell |\n| --- | --- | --- |\n| Tea | 1 | 2 |\n| Tea | 3 | 4 |",
        "302": "Pay 5.\n\n4. Dues fall in May.\n5. Late dues are doubled.",
    },
    "wiki-unclosed-li": {"keys": "a. Each member has a key.\nb. Keys are not lent."},
    "wiki-indented-table": {
        "tools": "The fees are:\n\n| Tool | Fee |\n| --- | --- |\n| Lathe | 5 |\n| Laser | 8 |"
    },
    "wiki-language-links": {"keys": "Each member has a key."},
    "sections-dropped-by-name": {
        "copyright": "Members may not publish another member's games without consent."
    },
    "full-stops-repeal": {"players": "- Two per board\n- White moves first\n- No coaching"},
}
COUNTS = dict.fromkeys(TEXTS, 3) | {"word-footnotes": 4, "wiki-markup": 4, "sections-dropped-by-name": 5}
COUNTS |= {"word-then-text": 13} | {
    case: 2 for case in TEXTS if case.endswith(("comment", "1252", "fence", "path", "html-hidden-text"))
}
AMENDED = {"word-equation": "2", "word-footnotes": "1", "wiki-markup": "102", "full-stops-repeal": "players"}
HIDING = [
    "word-hidden-text",
    "html-hidden-text",
    "rst-comment",
    "org-comment",
    "asciidoc-comment",
    "wiki-markup",
]


def imported(shared, case, game):
    folder = shared / "cases" / "documents" / case
    is_wiki = case.startswith("wiki")
    source = (
        ["mediawiki", folder / "dump.xml", "--page", "Rules"] if is_wiki else ["files", folder / "copies"]
    )
    return run("import", *source, "-o", game)


@pytest.mark.parametrize("case", TEXTS)
def test_the_rules_and_their_changes(shared, case, tmp_path):
    if case.startswith(("org", "asciidoc")):
        need_pandoc()
    result = imported(shared, case, tmp_path)
    assert result.exit_code == 0, result.output
    record = record_of(tmp_path)
    rules = in_force(record)
    assert {number: rules[number] for number in TEXTS[case]} == TEXTS[case]
    assert len(rules) == COUNTS[case]
    assert changes(record) == ([("amended", AMENDED[case])] if case in AMENDED else [])


def test_nothing_hidden_is_published_or_kept(shared, here, monkeypatch):
    need_pandoc()
    monkeypatch.setenv("XDG_CACHE_HOME", str(here / "cache"))
    for case in [*HIDING, "word-local-path"]:
        output = imported(shared, case, here / "archive" / case).output
        assert "SECRET" not in output
        assert ("hidden by the document" in output) == (case in HIDING)
    assert run("build").exit_code == 0
    assert len(list((here / "site" / "games").glob("*/index.html"))) == len(HIDING) + 1
    assert not [name for name, content in contents(here).items() if b"SECRET" in content]


def test_a_damaged_file_is_named(shared, tmp_path):
    result = imported(shared, "word-damaged", tmp_path)
    assert result.exit_code == 2 and "r 2024-01-01.docx is damaged" in result.stderr
