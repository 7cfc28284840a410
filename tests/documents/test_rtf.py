"""RTF files. What LibreOffice can judge is in test_against_writer.py."""

import pytest

from statutebook.documents.model import Aside, Hidden, Unreadable
from statutebook.documents.rtf import rtf_document
from tests.documents.word_files import unread, written

FONTS = r"{\fonttbl{\f0 Times;}{\f1\fcharset204 Times;}{\f2\fcharset2{\*\panose 0}Symbol;}{\f3\fcharset128 Mincho;}}"
LISTS = (
    r"{\*\listtable{\list{\listlevel\levelnfc1\levelstartat4{\leveltext\'06Art. \'00;}}"
    r"{\listlevel\levelnfc4{\leveltext\'03(\'01);}}\listid7}}"
    r"{\*\listoverridetable{\listoverride\listid7\ls1}{\listoverride\listid7{\lfolevel\listoverridestartat\levelstartat1}\ls2}}"
)


def rtf(body):
    return (r"{\rtf1\ansi\ansicpg1252\deff0" + FONTS + r"{\info{\author SECRET}}" + body + "}\r\n\0").encode(
        "latin-1"
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (r"a{\v SECRET}\v SECRET\v0 b{\deleted SECRET}{\mvf SECRET}{\revised c}{\*\unknown SECRET}", "abc"),
        (r"a{\v SECRET\par}b{\deleted\par}c\par d", "abc\n\nd"),
        (
            r"{\strike 10} m{\super 2} {\b a\plain  b} {\ul c\ulnone  d}",
            "~~10~~ m<sup>2</sup> **a** b <u>c</u> d",
        ),
        (r"\'a35 {\f1\'e6}{\f2\'b3}{\f3\'83A}\endash\~\{\}", "£5 ж≥ア– {}"),
        (r"\u233\'e9{\uc2\u1078??}\u1078?{\uc0\u-10179\u-8704 } \u-10179?!", "éжж😀 \ufffd!"),
        (r"a\'00\'1bb", "ab"),
        (r"{\upr{SECRET}{\*\ud{a}}}b\bin3 }{}c", "abc"),
        ("a\r\nb\\\nc\\line d", "ab\n\nc  \nd"),
        (
            r'{\field{\*\fldinst{HYPERLINK "https://example.org/"}}{\fldrslt{\ul a}}}',
            "[a](https://example.org/)",
        ),
        (
            r"a{\super\chftn}{\footnote\pard\plain\chftn  b}{\v{\footnote SECRET}}",
            "a<sup>1</sup>\n\n<sup>1</sup> b",
        ),
        (
            r"{\stylesheet{Normal;}{\s1 heading 1;}{\s2 Title;}}\s2 a\par\s1\b b\par\pard\outlinelevel1 c\par",
            "# a\n\n## b\n\n### c",
        ),
        (
            LISTS + r"{\listtext 9\tab}\ls1 a\par\ilvl1 b\par\ilvl0 c\par\ls2 d\par",
            "Art. IV a\n        (a) b\nArt. V c\nArt. I d",
        ),
        (r"{\pntext 3.\tab}{\*\pn\pndec{\pntxta .}}a\par{\pntext\f2\'b7\tab}b\par", "3. a\n- b"),
        (r"{\pntext\v SECRET\tab}{\v SECRET\par}a\par", "a"),
        (
            r"{\mmath{\*\moMath{\mf{\mfPr{\mctrlPr}}{\mnum{\mr\mscr0 a+b}}{\mden{\mr 3}{\deleted{\mr SECRET}}}}}{\mmathPict{\pict 00}}}",
            "(a + b)/3",
        ),
        (r"{\mmath{\*\moMath{\md{\mdPr{\mbegChr |}{\mendChr |}}{\me{\mr x}}}}}", "|x|"),
        (
            r"a{\shp{\*\shpinst{\shptxt b\par}}{\shprslt b}}{\shp{\*\shpinst{\sp{\sn fHidden}{\sv 1}}{\shptxt SECRET}}}\par",
            "a\n\nb",
        ),
        (
            r"\trowd\clvmgf\cellx100\cellx300\intbl a\cell b\cell\row"
            r"\trowd\clvmrg\cellx105\cellx200\cellx300\intbl\cell c\cell d\cell\row"
            r"\trowd\trleft200\cellx300\intbl e\cell\row\pard f\par",
            "| a | b |  |\n| --- | --- | --- |\n| a | c | d |\n|  |  | e |\n\nf",
        ),
        (
            r"\intbl a\cell\itap2 b\nestcell c\nestcell{\*\nesttableprops\trowd\cellx50\cellx90\nestrow}{\nonesttables\par}"
            r"\itap1\cell\trowd\cellx100\cellx200\row",
            "| a | b c |\n| --- | --- |",
        ),
    ],
)
def test_what_is_shown(body, words):
    document = rtf_document(rtf(body))
    assert written(document) == words
    assert "SECRET" not in repr(document)


def test_comments_headers_pictures_and_objects():
    document = rtf_document(
        rtf(
            r"{\header Tea\par}{\headerf SECRET\par}a{\*\atnauthor SECRET}\chatn{\*\annotation SECRET b}\par"
            r"{\*\shppict{\pict{\*\picprop{\sp{\sn wzDescription}{\sv map}}}00}}{\nonshppict{\pict 00}}"
            r"{\object{\*\objclass Equation.3}{\result{\pict 00}}}\par"
        )
    )
    assert (written(document), document.asides) == ("a\n\nmap […]", (Aside("header", "Tea"),))
    assert document.hidden == (Hidden("hidden passages", 1), Hidden("comments", 2))
    assert unread(document) == [
        ("a picture", "paragraph 2", False),
        ("an embedded object", "paragraph 2", True),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Rules", "is not an RTF document"),
        (rb"{\rtf1 a{\b b}", "ends before its last brace"),
        (rb"{\rtf1 a}\par b}", "a brace at byte 9"),
        (rb"{\rtf1" + b"{" * 5000, "nested too deeply"),
        (rb"{\rtf1\itap999999999 a\par}", "nested too deeply"),
        (rb"{\rtf1\ansicpg99 a}", "code page 99"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_refused(content, message):
    with pytest.raises(Unreadable, match=message):
        rtf_document(content)
