"""`import files`."""

import datetime
import io
import zipfile

import pytest

from statutebook.importers.sources.dates import date_in
from statutebook.rulebooks.cut import Choices
from statutebook.rulebooks.splitting.guessing import split_by_guess
from tests.importers.clones import FIRST_SET, HATS, TAXES, changes, document, gaps, in_force
from tests.rulebooks.reading import book_of, outline_of, tree
from tests.support import record_of, run

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def paragraph(text, style=None, numbering=None):
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    if numbering:
        properties += f'<w:numPr><w:ilvl w:val="{numbering[1]}"/><w:numId w:val="{numbering[0]}"/></w:numPr>'
    runs = text if text.startswith("<") else f"<w:r><w:t>{text}</w:t></w:r>"
    return f"<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>"


def word(*paragraphs):
    """List 1 is "Article I" over "Section 1." over "(a)", and belongs to Heading 1. List 2 counts from 101."""
    schemes = {
        1: [("upperRoman", "Article %1", 1), ("decimal", "Section %2.", 1), ("lowerLetter", "(%3)", 1)],
        2: [("decimal", "%1.", 101)],
    }
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{number}">'
        + "".join(
            f'<w:lvl w:ilvl="{level}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
            for level, (style, text, start) in enumerate(levels)
        )
        + f'</w:abstractNum><w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'
        for number, levels in schemes.items()
    )
    styles = (
        '<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/></w:style>'
        '<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w") as package:
        package.writestr(
            "word/document.xml", f"<w:document {W}><w:body>{''.join(paragraphs)}</w:body></w:document>"
        )
        package.writestr("word/numbering.xml", f"<w:numbering {W}>{numbering}</w:numbering>")
        package.writestr("word/styles.xml", f"<w:styles {W}>{styles}</w:styles>")
    return content.getvalue()


@pytest.fixture
def copies(tmp_path):
    def run_import(files, settings=None):
        for name, content in files.items():
            (path := tmp_path / "copies" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        if settings:
            (tmp_path / "game").mkdir(exist_ok=True)
            (tmp_path / "game" / "game.yml").write_text(settings)
        return run("import", "files", tmp_path / "copies", "-o", tmp_path / "game")

    return run_import


def test_copies_in_every_format_are_one_history(copies, tmp_path):
    later = FIRST_SET | {"301": HATS}
    html = "".join(f"<h2>Rule {number}</h2><p>{text}</p>" for number, text in later.items())
    last = later | {"302": TAXES}
    result = copies(
        {
            "z 2019-03-01.md": document(FIRST_SET),
            "rules.txt": "Rules as of 5 June 2019\n\n"
            + "\n\n".join(f"{number}. {text}" for number, text in FIRST_SET.items()),
            "2020/rules_20200102.html": f"<html><body><nav>Home</nav>{html}</body></html>",
            "rules 1 May 2020.pdf": b"%PDF",
            "a March 3rd, 2021.docx": word(
                *(paragraph(f"{number}. {text}") for number, text in last.items())
            ),
            "~$a March 3rd, 2021.docx": b"lock",
            "README.md": "Our copies.",
        }
    )
    assert result.exit_code == 0, result.output
    record = record_of(tmp_path / "game")
    assert (in_force(record), changes(record)) == (last, [("enacted", "301"), ("enacted", "302")])
    assert [str(entry.placed.event.date) for entry in record.entries[-3:]] == [
        "2019-03-01",
        "2020-01-02",
        "2021-03-03",
    ]
    assert [gap.reason for gap in gaps(record)] == ["rules 1 May 2020.pdf is in PDF, which cannot be read"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("rules.md", "neither the name nor the title"),
        ("rules-2019-XX-XX.md", "neither the name nor the title"),
        ("rules 03.04.2019.md", "day first or month first"),
        ("rules-2019-13-45.md", "is not a date"),
        ("final 2018-01-01.md", "is of 2018-01-01 too"),
    ],
)
def test_a_date_that_is_missing_or_ambiguous_is_asked_for(copies, tmp_path, name, cause):
    result = copies({"2018-01-01.md": document(FIRST_SET), name: document(FIRST_SET | {"301": HATS})})
    assert (
        result.exit_code == 2
        and name in result.stderr
        and cause in result.stderr
        and "copies" in result.stderr
    )
    assert copies({}, f"import: {{copies: {{{name}: 2019-04-03}}}}").exit_code == 0
    assert changes(record_of(tmp_path / "game")) == [("enacted", "301")]


@pytest.mark.parametrize(
    "name",
    [
        "r.2007-09-16.md",
        "2007_9_16",
        "r20070916.txt",
        "16.09.2007",
        "9-16-2007",
        "16Sep2007",
        "Sept_16_2007",
        "16th of September 2007",
    ],
)
def test_dates_as_people_write_them(name):
    assert date_in(name) == datetime.date(2007, 9, 16)


def test_word_with_its_own_numbering_and_tracked_changes():
    tracked = "<w:r><w:t xml:space='preserve'>Dues are </w:t></w:r><w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins><w:r><w:t>6*2.</w:t></w:r></w:ins>"
    content = word(
        paragraph("Tea Club", "Title"),
        paragraph("Name", "berschrift1"),
        paragraph("It is Tea.", numbering=(1, 1)),
        paragraph("Members", "berschrift1"),
        paragraph("They shall:", numbering=(1, 1)),
        *(paragraph(text, numbering=(1, 2)) for text in ("brew,", "pour.")),
        paragraph(tracked, numbering=(1, 1)),
    )
    book = split_by_guess(outline_of(content, "a.docx", None), Choices(), {})
    assert (book.title, tree(book)) == (
        "Tea Club",
        ["I: Name", "I > I.1", "II: Members", "II > II.1", "II > II.2"],
    )
    assert [rule.text for rule in book.rules.values()][-2:] == [
        "They shall:\n(a) brew,\n(b) pour.",
        r"Dues are 6\*2.",
    ]


def test_a_list_in_word_keeps_its_numbers():
    content = word(paragraph("Brew.", numbering=(2, 0)), paragraph("Pour.", numbering=(2, 0)))
    assert list(split_by_guess(outline_of(content, "a.docx", None), Choices(), {}).rules) == ["101", "102"]


@pytest.mark.parametrize("name", ["2019-01-01.txt", "2021-01-01.txt"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(document(FIRST_SET).encode("utf-16"), "not UTF-8"), ("Lost.", "no recognisable rules")],
)
def test_a_copy_that_could_be_mended_is_not_passed_over(copies, name, content, cause):
    result = copies({"2020-01-01.md": document(FIRST_SET), name: content})
    assert result.exit_code == 2 and f"{name}: it " in result.stderr and cause in result.stderr
    assert copies({}, f"import: {{leave_out: [{name}]}}").exit_code == 0


def test_a_broken_word_file_is_named(copies):
    assert "a 2020-01-01.docx is not a Word document" in copies({"a 2020-01-01.docx": b"PK nothing"}).stderr


def test_html_as_a_reader_sees_it():
    book = book_of(
        """<!doctype html><title>Site</title><style>h1 {}</style><script>alert(1)</script><header>Log in</header>
        <main><h1>Rules</h1><h2 id="h.x1">Tea&nbsp;time</h2>
        <p>Pay 2<sup>3</sup> &lt;b&gt; <em>now</em>, see <a href="https://example.org/">this</a>.<img src="https://example.org/a.png"></p>
        <ol type="a" start="2"><li>Hot<ul><li>very</li></ul></li><li>Sweet</li></ol><p># not a heading</p>
        <h3>Pots</h3><blockquote>Warm.</blockquote></main>""",
        "rules.html",
    )
    assert tree(book) == ["tea-time: Tea time", "tea-time > pots: Pots"]
    assert book.rules["tea-time"].text == (
        "Pay 2<sup>3</sup> \\<b> *now*, see [this](https://example.org/).\n\nb. Hot\n   - very\nc. Sweet\n\n\\# not a heading"
    )
    assert [each.text for each in book.omissions] == ["Log in"]
