import pytest

from statutebook.documents.model import Heading, Unread, Unreadable
from tests.documents.pandoc.reading import headings, needs_pandoc, read, text, unreads, written

pytestmark = needs_pandoc


def whole(body, preamble="", kind="article"):
    return f"\\documentclass{{{kind}}}{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize(
    ("preamble", "body", "expected"),
    [
        (
            "",
            r"\begin{enumerate}\item a\begin{enumerate}\item b\end{enumerate}\end{enumerate}",
            "1. a\n   (a) b",
        ),
        (
            "",
            r"\begin{enumerate}[label=(\roman*),start=3]\itemsep0em\item a\item[x)] b\item c\end{enumerate}",
            "(iii) a\nx) b\n(iv) c",
        ),
        (
            r"\makeatletter\@namedef{id@a}{Heron}\def\kite#1{\@ifundefined{id@#1}{none}{\@nameuse{id@#1}}}\makeatother",
            r"\kite{a}, \kite{b}",
            "Heron, none",
        ),
        ("", r"\begin{enumerate}[{Art.} I]\item a\end{enumerate}", "Art. I a"),
        (
            "",
            r"\begin{enumerate}\setcounter{enumi}{100}\item a\end{enumerate}b\begin{enumerate}[resume]\item c\end{enumerate}",
            "101. a\n\nb\n\n102. c",
        ),
        (
            r"\renewcommand{\labelenumi}{\textbf{\S\,\Alph{enumi}}}",
            r"\begin{enumerate}\item a\end{enumerate}",
            "§ A a",
        ),
        (
            r"\newlist{law}{enumerate}{9}\setlist[law]{label*=\arabic*.}",
            r"\begin{law}\item a\begin{law}\item b\end{law}\end{law}",
            "1. a\n   1.1. b",
        ),
        (r"\newcommand{\fee}[1][5]{#1 pounds\xspace}", r"\fee or \fee[6].", "5 pounds or 6 pounds."),
        (
            "",
            r"\hyphenpenalty=10000\raggedright a \parskip=2\baselineskip b \tolerance9\textbf{c}",
            "a b **c**",
        ),
        ("", r"\makeatletter a\protected@xdef\@currentlabel{7} b\@.", "a b."),
        (
            "",
            r"\begin{enumerate}\item a\suspend{enumerate}b\resume{enumerate}\item c\end{enumerate}",
            "1. a\n\nb\n\n2. c",
        ),
        ("", r"4.A.\hskip 1em\relax Each", "4.A. Each"),
        (
            r"\newtheorem{art}{Art}\newtheorem{sec}{Sec}[art]\newtheorem{law}[sec]{Law}",
            r"\begin{art}a\end{art}\begin{sec}b\end{sec}\begin{law}c\end{law}",
            "**Art 1**. a\n\n**Sec 1.1**. b\n\n**Law 1.2**. c",
        ),
        (
            "",
            r"\begin{enumerate}[label=\Roman*)]\item a\end{enumerate}b\begin{enumerate}[resume*]\item c\end{enumerate}",
            "I) a\n\nb\n\nII) c",
        ),
        ("", r"\twocolumn[We row.]b", "We row.\n\nb"),
        (r"\def\x{a}", r"{\def\x{b}\x}\x", "ba"),
        (r"\newcounter{r}\newcommand{\law}{\stepcounter{r}Rule \Roman{r}}", r"\law, \law", "Rule I, Rule II"),
        ("", r"\noindent{\large a} \mbox{b}\hspace{1em}c $\frac{2}{3}$ 5\%", "a b c 2/3 5%"),
        (
            "",
            r"a\footnote{b} \url{http://example.org/a%20b}",
            "a<sup>1</sup> http://example.org/a%20b\n\n<sup>1</sup> b",
        ),
        ("", "\\begin{verbatim}\n% \\iffalse\n\\end{verbatim}", "```\n% \\iffalse\n```"),
    ],
)
def test_what_latex_shows(preamble, body, expected):
    document = read(whole(body, preamble), ".tex")
    assert written(document) == expected
    assert not unreads(document)


def test_references_show_numbers_and_headings_do_not():
    body = r"\maketitle\section{A}\ref{b}, \nameref{b}, \ref{i}\subsection{B}\label{b}\begin{enumerate}[label=(\alph*)]\item\label{i}x\end{enumerate}\subsection{}y"
    document = read(whole(body, r"\title{T}\date{\today}"), ".tex")
    assert headings(document) == [(1, "T"), (2, "A"), (3, "B"), (3, "1.2")]
    assert "1.1, B, (a)" in written(document)
    assert document.shows_positions and document.fields == {"title": "T"}
    assert not read(whole(body, r"\renewcommand\thesection{\Roman{section}}"), ".tex").shows_positions


@pytest.mark.parametrize(
    "definition",
    [
        r"\newcommand{\article}[1]{\chapter{#1}}",
        r"\newcounter{article}\def\article{\@startsection{article}{0}{\z@}{1ex}{1ex}{\Large}}",
        r"\RequirePackage{titlesec}\titleclass{\article}{straight}[\part]\newcounter{article}",
    ],
)
def test_a_class_of_the_authors_own_is_read(definition):
    source = whole(r"\article{A}\section{B}x", kind="bylaws")
    files = {"law/bylaws.cls": r"\LoadClass{article}\renewcommand\section{\@ifstar\@a\@b}" + definition}
    assert headings(read(source, ".tex", files)) == [(1, "A"), (2, "B")]


def test_a_new_level_may_take_the_name_of_a_standard_command():
    source = whole(r"\titleclass\rule{straight}[\part]\newcounter{rule}\rule{A}\section{B}x")
    assert headings(read(source, ".tex")) == [(1, "A"), (2, "B")]


def test_the_preamble_may_be_in_another_file():
    files = {"law/head.tex": r"\documentclass{article}\def\fee{5}\begin{document}"}
    assert text(r"\input head" + "\n" + r"Pay \fee.\end{document}", ".tex", files) == "Pay 5."


def test_a_heading_is_numbered_as_it_is_set_and_not_as_it_is_cited():
    source = whole(
        r"\chapter{A}\section{B}\subsection{C}", r"\labelformat{section}{Part \Roman{section}}", "unknown"
    )
    assert [block.label for block in read(source, ".tex").blocks] == ["1", "1.1", "1.1.1"]


def test_the_appendices_of_a_book_are_lettered():
    source = whole(r"\chapter{A}\appendix\chapter{B}\section{C}\chapter{D}", kind="book")
    assert [block.label for block in read(source, ".tex").blocks] == ["1", "A", "A.1", "B"]


def test_the_name_of_an_internal_command_is_never_text():
    document = read(whole(r"\section{A}a \our@guess b"), ".tex")
    assert "guess" not in written(document)
    assert unreads(document) == [Unread("the command \\our@guess", "the part “A”")]


def test_an_unknown_command_is_named():
    document = read(whole(r"\section{A}a \aside{tea} \squeeze{2em} b"), ".tex")
    assert unreads(document) == [
        Unread("the command \\aside", "the part “A”", True),
        Unread("the command \\squeeze", "the part “A”"),
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (whole(r"\def\a{\a\a}\a"), "a macro that does not end, at line 3"),
        (whole(r"\begin{comment}x"), "an environment at line 3 that does not end"),
        (whole("x", r"\iffalse"), "a preamble that does not end"),
    ],
)
def test_what_cannot_be_trusted_is_refused(source, message):
    with pytest.raises(Unreadable, match=message):
        read(source, ".tex")


def test_a_glossary_is_named_as_unread_and_its_terms_hide_nothing():
    preamble = r"\newglossaryentry{cox}{name={cox},description={Who steers}}"
    document = read(whole(r"The \gls{cox} votes. \printglossaries", preamble), ".tex")
    assert (written(document), document.hidden) == ("The cox votes.", ())
    assert [each.what for each in (*document.unread, *unreads(document))] == ["a glossary"]


ROMAN = r"\renewcommand{\thesection}{\Roman{section}}"


@pytest.mark.parametrize(
    ("preamble", "labels"),
    [
        (ROMAN + r"\titleformat{\section}{\Large}{}{0em}{Art. \arabic{section} #1}", ["1", "2"]),
        (
            ROMAN + r"\titleformat{\section}[hang]{}{\thesection}{0em}{}[\hrule]\titleformat*{\section}{}",
            ["I", "II"],
        ),
        (r"\setsecnumdepth{none}", ["", ""]),
        (r"\setsecnumdepth{section}", ["1", "2"]),
        (r"\newcounter{art}\preto{\section}{\stepcounter{art}}\def\thesection{\Alph{art}}", ["A", "B"]),
    ],
)
def test_a_section_has_the_number_that_its_heading_shows(preamble, labels):
    document = read(whole(r"\section{Name} a \section{Dues} b", preamble), ".tex")
    assert [block.label for block in document.blocks if isinstance(block, Heading)] == labels


@pytest.mark.parametrize("name", ["Clause", "Paragraph"])
def test_the_clauses_of_a_contract_may_count_afresh(name):
    clause = rf"\{name}{{title=Dues}} Pay. "
    document = read(whole(clause * 2 + rf"\setcounter{{{name}}}{{0}}" + clause), ".tex")
    assert [block.label for block in document.blocks if isinstance(block, Heading)] == ["1", "2", "1"]


def test_a_drawing_publishes_none_of_its_code():
    document = read(whole(r"a \begin{circuitikz}[scale=2] \draw (0,0) to (1,1); \end{circuitikz} b"), ".tex")
    assert written(document).split() == ["a", "b"]


def test_a_group_may_hold_the_first_item_of_a_list():
    body = r"\begin{enumerate}{\color{red}\item a} {\color{red}\item b}\item c\end{enumerate}"
    assert text(whole(body), ".tex") == "1. a\n2. b\n3. c"


def test_the_head_of_a_title_page_is_shown():
    assert (
        text(whole("\\titlehead{Adopted\n\nin May}\\maketitle Row."), ".tex") == "Adopted\n\nin May\n\nRow."
    )


def test_a_subfile_is_read_without_its_preamble():
    part = whole(r"\section{B}y", r"\usepackage{SECRET}", "subfiles")
    assert text(whole(r"\section{A}x \subfile{part} z"), ".tex", {"law/part.tex": part}).split() == list(
        "#Ax#Byz"
    )


def test_sections_may_count_on_through_the_chapters():
    preamble = r"\makeatletter\@removefromreset{section}{chapter}\renewcommand{\thesection}{\arabic{section}}"
    document = read(whole(r"\chapter{A}\section{B}x\chapter{C}\section{D}y", preamble, "report"), ".tex")
    assert [block.label for block in document.blocks if isinstance(block, Heading)] == ["1", "1", "2", "2"]


def test_an_author_may_end_in_a_space_that_is_a_command():
    assert text(whole("\\maketitle x", "\\author{Ann \\\n}"), ".tex") == "x"


def test_an_imported_file_includes_from_its_own_folder_first():
    files = {
        "law/parts/one.tex": r"\input{fee} \input{name} \subimport*{inner}{two}",
        "law/parts/fee.tex": "Five",
        "law/parts/inner/two.tex": r"\input{day} \import{other/}{day}",
        "law/parts/inner/day.tex": "Monday",
        "law/other/day.tex": "Friday",
        "law/fee.tex": "Six",
        "law/name.tex": "Ann",
    }
    source = r"\subimport{parts/}{one} \input{fee}"
    assert text(source, ".tex", files).split() == ["Five", "Ann", "Monday", "Friday", "Six"]


def test_a_section_that_is_remade_to_look_ahead_takes_its_own_arguments():
    preamble = r"\def\section{\@ifnextchar[\titled\relax}\def\titled[#1]{#1: }"
    assert text(whole(r"\section[Name] The club rows.", preamble), ".tex") == "Name: The club rows."
