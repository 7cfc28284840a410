import subprocess

import pytest

from statutebook.documents.model import Unreadable
from statutebook.documents.pandoc import sources
from statutebook.documents.pandoc.markups import included, markup_suffix
from tests.documents.pandoc.reading import fetch_from, headings, needs_pandoc, read, text, unreads, written

INCLUDE = {
    ".rst": ".. include:: {}\n",
    ".org": '#+include: "{}"\n',
    ".adoc": "include::{}[]\n",
    ".tex": "\\input{{{}}}\n",
    ".typ": '#include "{}"\n',
    ".dbk": '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="{}"/>',
}
COMMENT = {
    ".rst": "..\n   {}",
    ".org": "# {}",
    ".adoc": "////\n{}////",
    ".tex": "\\iffalse {}\\fi",
    ".typ": "/* {} */",
    ".dbk": "<!-- {} -->",
}
every_format = pytest.mark.parametrize("suffix", INCLUDE)


def source(suffix, words, name=None, wrap="{}"):
    request = wrap.format(INCLUDE[suffix].format(name)) if name else ""
    return (
        f"<section><para>{words}</para>{request}</section>" if suffix == ".dbk" else f"{words}\n\n{request}\n"
    )


@needs_pandoc
@every_format
def test_includes_nest_and_come_from_the_source(suffix):
    # Only LaTeX finds every file from the main one's folder.
    inner = f"parts/b{suffix}" if suffix == ".tex" else f"b{suffix}"
    files = {
        f"law/parts/a{suffix}": source(suffix, "Two", inner),
        f"law/parts/b{suffix}": source(suffix, "Three"),
    }
    assert text(source(suffix, "One", f"parts/a{suffix}"), suffix, files).split() == ["One", "Two", "Three"]


@every_format
def test_what_is_asked_for_is_known_without_pandoc(suffix, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    fetch = fetch_from({f"law/a{suffix}": source(suffix, "Two", f"../b{suffix}")})
    path = f"law/main{suffix}"
    assert included(source(suffix, "One", f"a{suffix}"), suffix, path, fetch) == {
        f"law/a{suffix}",
        f"b{suffix}",
    }
    assert included(source(suffix, "One", f"a{suffix}", COMMENT[suffix]), suffix, path, fetch) == set()


@needs_pandoc
@every_format
@pytest.mark.parametrize("name", ["gone{suffix}", "{disk}", "../../../../../../..{disk}", "main{suffix}"])
def test_a_file_that_cannot_be_included_is_named(suffix, name, tmp_path):
    disk = tmp_path / f"private{suffix}"
    disk.write_text(source(suffix, "SECRET"))
    main = source(suffix, "One", name.format(suffix=suffix, disk=disk))
    document = read(main, suffix, {f"law/main{suffix}": main})
    assert written(document) == "One\n\n[…]"
    assert [(each.place, each.holds_words) for each in unreads(document)] == [
        ("line 1" if suffix == ".dbk" else "line 3", True)
    ]


@every_format
def test_includes_that_multiply_are_refused(suffix, monkeypatch):
    monkeypatch.setattr(sources, "MOST_INCLUSIONS", 5)
    files = {f"law/{count}{suffix}": source(suffix, "x", f"{count + 1}{suffix}") for count in range(9)}
    with pytest.raises(Unreadable, match="includes too much"):
        read(files[f"law/0{suffix}"], suffix, files)


@needs_pandoc
def test_only_the_part_that_is_asked_for_is_included():
    tagged = {
        "law/a.adoc": "out\n// tag::x[]\n= In\nwords\n\n// tag::y[]\nout\n// end::y[]\n// end::x[]\nout"
    }
    assert (
        text("== A\n\ninclude::a.adoc[tags=x;!y,leveloffset=+2]", ".adoc", tagged)
        == "## A\n\n### In\n\nwords"
    )
    lines = {"law/a.txt": "one\ntwo\nthree\n"}
    assert text("include::a.txt[lines=2..2]", ".adoc", lines) == "two"
    assert text('#+include: "a.txt" :lines "2-3"', ".org", lines) == "two"
    assert text(".. include:: a.txt\n   :start-after: one\n   :end-before: three", ".rst", lines) == "two"


@needs_pandoc
def test_an_included_org_file_goes_under_the_heading_above_it():
    assert headings(read('* A\n#+include: "b.org"\n* C', ".org", {"law/b.org": "* B"})) == [
        (1, "A"),
        (2, "B"),
        (1, "C"),
    ]


@needs_pandoc
def test_xml_entities_come_from_the_source(tmp_path):
    (tmp_path / "private").write_text("SECRET")
    declared = f'<!ENTITY % names SYSTEM "names.ent">%names;<!ENTITY a SYSTEM "a.xml"><!ENTITY b SYSTEM "{tmp_path}/private">'
    files = {"law/names.ent": '<!ENTITY fee "five">', "law/a.xml": "<para>Pay &fee; &pound;</para>"}
    document = read(
        f'<!DOCTYPE article SYSTEM "docbookx.dtd" [{declared}]><article>&a;<para>&b;</para></article>',
        ".dbk",
        files,
    )
    assert written(document) == "Pay five £\n\n[…]"
    assert [each.holds_words for each in unreads(document)] == [True]


@pytest.mark.parametrize(
    ("content", "suffix"),
    [
        ("% notes\n\\RequirePackage{fix-cm}\n\\documentclass[a4paper]{article}", ".tex"),
        (
            '<?xml version="1.0"?>\n<!DOCTYPE book PUBLIC "-//OASIS//DTD DocBook XML V4.5//EN" "d.dtd">',
            ".dbk",
        ),
        ('<!-- c --><book version="5.0" xmlns="http://docbook.org/ns/docbook">', ".dbk"),
        ("Type this:\n\n\\documentclass{article}", None),
        ('<?xml version="1.0"?><article>http://docbook.org/ns/docbook</article>', None),
    ],
)
def test_content_that_proves_its_format(content, suffix):
    assert markup_suffix(content) == suffix
