"""Our reading of Word, OpenDocument and RTF files, held to what LibreOffice Writer shows and saves.

Its PDF is the judge, because its export as text includes hidden words. These differences are accepted everywhere:

- Only letters and digits are compared. Bullets are all "-" for us, and a PDF does not say where its spaces are.
- Case is ignored, since we keep the typed letters where a style draws capitals.
- Notes are numbered in digits from 1 and follow the text, so documents with notes have one page.
"""

import re
import shutil
import subprocess
from difflib import SequenceMatcher

import pytest

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.opendocument import open_document
from statutebook.documents.rtf import rtf_document
from statutebook.documents.word import word_document
from tests.documents.open_files import entry, fodt, list_style, open_level, open_style, p, text
from tests.documents.word_files import RandomDocument, docx, item, level, listed, paragraph, scheme, written

needs_writer = pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")), reason="needs LibreOffice and pdftotext"
)
pytestmark = [needs_writer, pytest.mark.external]
READERS = {".docx": word_document, ".odt": open_document, ".fodt": open_document, ".rtf": rtf_document}

ACCEPTED = {
    # LibreOffice shows tracked deletions, and we accept them. Each pair is our text and then its text.
    "track_changes_deletion": [("with a deletion", "with an excessively modified deletion")],
    "track_changes_move": [("more text", "more text Here is the text to be moved")],
    # It numbers endnotes apart, in Roman numerals.
    "notes": [("endnote 2", "endnote i"), ("2 This is", "i This is")],
    # We repeat a merged cell in each of its rows.
    "table_header_rowspan": [("A B C D G H I F", "G H I")],
    "rules 2021-03-01 table-rowspan": [("Adult Winter", "Winter")],
    # This text box is in the bottom margin, which is cut off.
    "text_in_shape_format": [("Last update May 1 2017", "")],
}
NOT_COMPARED = {
    "unicode": "what is drawn for the font Symbol depends on the fonts that are installed",
    "word-equation": "Writer draws equations only if LibreOffice Math is installed",
    "word-damaged": "it is refused",
    "word-simple-field": "LibreOffice works the reference out afresh",
    "word-tracked-move": "LibreOffice shows the moved heading in both places",
}


@pytest.fixture(scope="module")
def saved_as(tmp_path_factory):
    """Has LibreOffice save files, given by their names, in another format. Returns their paths."""
    profile = tmp_path_factory.mktemp("profile").as_uri()

    def convert(files, suffix):
        folder = tmp_path_factory.mktemp(suffix)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        command = ["soffice", f"-env:UserInstallation={profile}", "--headless", "--convert-to", suffix]
        subprocess.run([*command, "--outdir", "saved", *files], cwd=folder, check=True, capture_output=True)
        return {name: (folder / "saved" / name).with_suffix(f".{suffix}") for name in files}

    return convert


def read(name, content):
    return READERS[name[name.rindex(".") :]](content)


def letters(words):
    return re.sub(r"[\W_]", "", words).lower()


def our_letters(document):
    notes, pieces = [], []
    for span in (span for line in lines_of(document.blocks) for span in line.text.spans):
        notes += [span.note] if span.note else []
        pieces.append(str(len(notes)) if span.note else span.text)
    pieces += [f"{number} {shown_text(lines_of(note))}" for number, note in enumerate(notes, 1)]
    return letters("".join(pieces))


def differences(ours, theirs):
    steps = [] if ours == theirs else SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return [
        (ours[max(a - 9, 0) : b + 9], theirs[max(c - 9, 0) : d + 9])
        for step, a, b, c, d in steps
        if step != "equal"
    ]


def assert_shown_alike(files, saved_as):
    ours, theirs = {}, {}
    for name, pdf in saved_as(files, "pdf").items():
        document = read(name, files[name])
        ours[name] = our_letters(document)
        for old, new in ACCEPTED.get(pdf.stem, []):
            assert letters(old) in ours[name]
            ours[name] = ours[name].replace(letters(old), letters(new))
        # The pages' headers and footers are asides for us, so they are cut off.
        margins = ["-y", "54", "-H", "666", "-W", "2000"] if document.asides else []
        theirs[name] = letters(subprocess.check_output(["pdftotext", "-raw", *margins, pdf, "-"], text=True))
    assert not [(name, *each) for name in files for each in differences(ours[name], theirs[name])]


def test_the_public_files_and_the_cases(shared, saved_as):
    files = {
        path.name: path.read_bytes()
        for path in shared.glob("formats/word/*.docx")
        if path.stem not in NOT_COMPARED
    }
    for path in shared.glob("cases/documents/*/copies/*.docx"):
        if (case := path.parents[1].name) not in NOT_COMPARED:
            files[f"{path.stem} {case}.docx"] = path.read_bytes()
    assert len(files) >= 47
    assert_shown_alike(files, saved_as)


def test_generated_documents(saved_as):
    files = {f"{seed}.docx": RandomDocument(seed).content() for seed in range(12)}
    assert_shown_alike(files, saved_as)
    for content in files.values():
        document = word_document(content)
        assert "SECRET" not in repr(document) and document.hidden


@pytest.mark.parametrize("suffix", ["odt", "fodt", "rtf"])
def test_a_document_saved_in_another_format_reads_the_same(saved_as, suffix):
    """LibreOffice can lose ordinals and the counts that two lists share when it saves, so these have neither."""
    files = {f"{seed}.docx": RandomDocument(seed, is_plain=True).content() for seed in range(20, 28)}
    for name, path in saved_as(files, suffix).items():
        document = read(path.name, path.read_bytes())
        assert not differences(written(document), written(word_document(files[name]))), name
        assert "SECRET" not in repr(document)


def test_numerals(saved_as):
    """The first count of each list is one from which a few steps pass something irregular."""
    starts = {
        **dict.fromkeys(("lowerLetter", "upperLetter"), (1, 8, 24, 50)),
        **dict.fromkeys(("russianLower", "russianUpper"), (1, 8, 24)),
        **dict.fromkeys(
            ("upperRoman", "ordinal", "cardinalText", "ordinalText", "decimalZero"), (1, 8, 18, 98)
        ),
    }
    kinds = list(enumerate(((name, start) for name, each in starts.items() for start in each), 1))
    schemes = "".join(scheme(number, level(0, name, "%1.", start)) for number, (name, start) in kinds)
    body = [paragraph("x", own=item(number)) for number, _ in kinds for _ in range(6)]
    content = docx(*body, numbering=schemes + "".join(listed(number) for number, _ in kinds))
    assert_shown_alike({"numerals.docx": content}, saved_as)


def test_what_only_opendocument_has(saved_as):
    outline = [
        open_level(1, "I", "Article ", tag="outline-level-style"),
        open_level(2, "1", display_levels=2, tag="outline-level-style"),
    ]
    styles = (
        open_style("Unseen", "text", 'text:display="none"')
        + open_style("Guidance", "paragraph", 'text:display="none"')
        + open_style("Heading_20_1", "paragraph", display_name="Heading 1", default_outline_level=1)
        + open_style("Heading_20_2", "paragraph", display_name="Heading 2", default_outline_level=2)
        + open_style("Bare", "paragraph", parent_style_name="Heading_20_1", list_style_name="")
        + open_style("Own", "paragraph")
        + list_style("Outline", *outline, tag="outline-style")
        + list_style(
            "L",
            open_level(1, "1", "§ ", start_value=101),
            open_level(2, "a", "(", ")", start_value=26),
            open_level(3, "i", display_levels=3),
        )
        + list_style("M", open_level(1, "A"))
    )

    def heading(words, level=1, **values):
        return text("h", words, **{"style_name": f"Heading_20_{level}", "outline_level": level} | values)

    body = [
        heading("one"),
        heading("two", 2),
        heading("bare", style_name="Bare"),
        heading("own", style_name="Own"),
        heading("skipped", is_list_header="true"),
        heading("again", restart_numbering="true", start_value=7),
        heading("three", 2),
        text(
            "list",
            entry("a", text("list", entry("b"), entry("c"), entry("d", text("list", entry("e"))))),
            entry("f", "more"),
            style_name="L",
        ).replace("<text:list ", '<text:list xml:id="first" ', 1),
        text("list", text("list-header", p("header")), entry("g"), entry("h", start_value=9), style_name="M"),
        p("between"),
        text("list", entry("i"), style_name="M", continue_numbering="true"),
        text(
            "list",
            entry("j"),
            entry(p("SECRET", style_name="Guidance")),
            entry("k"),
            style_name="L",
            continue_list="first",
        ),
        text(
            "list", entry(text("list", entry("deep"))), entry("l"), entry(heading("listed")), style_name="L"
        ),
        heading("four"),
        p(
            "m ",
            text("span", "SECRET", style_name="Unseen"),
            text("hidden-text", condition="ooow:1", string_value="SECRET", is_hidden="true"),
        ),
        p("SECRET", text("hidden-paragraph", condition="ooow:1", is_hidden="true")),
        text("section", p("SECRET"), name="a", display="none"),
        text(
            "section", p("SECRET"), name="b", display="condition", condition="ooow:2 == 2", is_hidden="true"
        ),
        text("section", p("n"), name="c", display="condition", condition="ooow:2 == 3"),
        p("o", text("variable-set", "5", name="v", display="none")),
    ]
    files = {"flat.fodt": fodt(*body, styles=styles)}
    files["zipped.odt"] = saved_as(files, "odt")["flat.fodt"].read_bytes()
    assert_shown_alike(files, saved_as)
