import pytest

from tests.documents.pandoc.reading import needs_pandoc, read, written

pytestmark = needs_pandoc

HIDDEN = {
    ".rst": [
        ".. SECRET",
        "..\xa0SECRET",
        ".. only:: latex\n\n   SECRET",
        ".. raw:: latex\n\n   SECRET",
        ".. todo:: SECRET",
        ".. raw:: html\n\n   <div hidden>\n\nSECRET\n\n.. raw:: html\n\n   </div>",
    ],
    ".org": [
        "# SECRET",
        "#\xa0SECRET",
        "#+begin_comment\n* SECRET\n#+end_comment",
        ":NOTES:\nSECRET\n:END:",
        "@@comment:SECRET@@",
        "#+begin_export latex\nSECRET\n#+end_export",
        "#+begin_src sh :exports none\nSECRET\n#+end_src",
        '@@html:<span style="display:none">@@SECRET@@html:</span>@@',
    ],
    ".adoc": [
        "++++\n<p hidden>SECRET</p>\n++++",
        "[pass]\n<p style='display:none'>SECRET</p>",
        "pass:[<span hidden>SECRET</span>]",
        "// SECRET",
        "////\n== SECRET\n////",
        "[comment]\nSECRET",
        "[comment]\n--\nSECRET\n\nSECRET\n--",
        "ifdef::draft[]\nSECRET\nendif::[]",
        ":final:\nifndef::final[SECRET]",
        "ifeval::[1 > 2]\nSECRET\nendif::[]",
        "++++\n<div hidden>\n++++\nSECRET\n\n++++\n</div>\n++++",
    ],
    ".tex": [
        "% SECRET",
        r"\iffalse \ifx\a\b x\fi SECRET \fi",
        r"\phantom{SECRET}",
        r"\todo[inline]{SECRET}",
        "\\begin{comment}\nSECRET {\n\\end{comment}",
        r"\excludecomment{draft}\begin{draft}SECRET\end{draft}",
        r"\newenvironment{draft}{\comment}{\endcomment}\begin{draft}SECRET\end{draft}",
        r"\NewEnviron{draft}{}\begin{draft}SECRET\end{draft}",
        r"\newcommand{\aside}[1]{}\aside{SECRET}",
        r"\newif\ifdraft \ifdraft SECRET\fi",
        r"\newboolean{draft}\ifthenelse{\boolean{draft}}{SECRET}{}",
        r"\newtoggle{final}\toggletrue{final}\iftoggle{final}{}{SECRET}",
    ],
    ".typ": ["// SECRET", "/* a /* b */ SECRET */", "#hide[SECRET]", "#hide[\n= SECRET\n- SECRET\n]"],
}


@pytest.mark.parametrize(
    ("suffix", "passage"), [(suffix, each) for suffix in HIDDEN for each in HIDDEN[suffix]]
)
def test_a_hidden_passage_reaches_nothing_and_is_counted(suffix, passage):
    document = read(f"Before.\n\n{passage}\n\nAfter.\n", suffix)
    assert written(document) == "Before.\n\nAfter."
    assert "SECRET" not in repr(document)
    assert document.hidden


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".org", "* A\nx\n* COMMENT SECRET\n** SECRET\n* TODO COMMENT SECRET"),
        (".org", "#+exclude_tags: draft\n* A\nx\n** SECRET :a:draft:\nSECRET\n* SECRET :noexport:"),
        (".tex", r"\documentclass{article}\begin{document}\section{A}x\end{document}SECRET"),
        (
            ".dbk",
            "<article><section><title>A</title><para>x<remark>SECRET</remark><!-- SECRET --></para><para revisionflag='deleted'>SECRET</para></section></article>",
        ),
    ],
)
def test_hidden_parts_of_a_whole_document(suffix, source):
    document = read(source, suffix)
    assert written(document) == "# A\n\nx"
    assert "SECRET" not in repr(document)
    assert document.hidden


def test_org_shows_only_the_trees_that_are_tagged_for_export():
    document = read("* A\n** B :export:\nx\n** C\nSECRET\n", ".org")
    assert "## B" in written(document) and "SECRET" not in repr(document)


@pytest.mark.parametrize(("case", "suffix"), [("rst", ".rst"), ("org", ".org"), ("asciidoc", ".adoc")])
def test_the_cases_of_comments(shared, case, suffix):
    (file,) = (shared / "cases/documents" / f"{case}-comment/copies").iterdir()
    document = read(file.read_text(), suffix)
    assert [block.text.shown for block in document.blocks[::2]] == ["Rule 101", "Rule 102"]
    assert "SECRET" not in repr(document)
    assert document.hidden


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".tex", r"Pay \sout{10} 15."),
        (".tex", r"Pay \st{10} 15."),
        (".typ", "Pay #strike[10] 15."),
        (".adoc", "Pay [.line-through]#10# 15."),
        (".adoc", "Pay +++<s>+++10+++</s>+++ 15."),
        (".org", "Pay +10+ 15."),
        (".rst", ".. role:: strike\n\nPay :strike:`10` 15."),
        (".rst", "Pay :del:`10` 15."),
        (".dbk", "<article><para>Pay <emphasis role='strikethrough'>10</emphasis> 15.</para></article>"),
    ],
)
def test_struck_words_stay_struck(suffix, source):
    assert written(read(source, suffix)) == "Pay ~~10~~ 15."


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".typ", "#strike[\n- old\n]"),
        (".adoc", "[.line-through]\n* old"),
        (".rst", ".. class:: strike\n\n- old"),
    ],
)
def test_a_struck_list_stays_struck(suffix, source):
    assert written(read(source, suffix)) == "- ~~old~~"
