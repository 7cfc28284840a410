"""The HTML reader, held to what Chromium draws.

The accepted differences are these. Bullets and punctuation are not compared, and a heading is never called bold.
A closed <details> or a folded panel is read, and so is a picture's description. Letters keep their case under
`text-transform`. Footnotes move to their marks, and comments, <comment> elements and Word's deleted words are left out;
test_html.py and test_html_exports.py hold those.
"""

import re
from collections import defaultdict

import pytest

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, shown_text, spans_in
from tests.browser.driver import chromium, chromium_path
from tests.documents.html_pages import generated_page

pytestmark = pytest.mark.external
PROPERTIES = [
    "visibility",
    "opacity",
    "font-size",
    "color",
    "font-weight",
    "font-style",
    "text-decoration-line",
]


@pytest.fixture(scope="module")
def tab():
    if not chromium_path():
        pytest.skip("needs Chromium on the PATH")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.route("**/*", lambda route: route.abort())
        yield page


def drawn(tab, source):
    """Each word that Chromium lays out and paints, labels included, with the letters of its styles."""
    tab.set_content(source)
    session = tab.context.new_cdp_session(tab)
    snapshot = session.send("DOMSnapshot.captureSnapshot", {"computedStyles": PROPERTIES})
    session.detach()
    strings, nodes, layout = snapshot["strings"], *map(snapshot["documents"][0].get, ("nodes", "layout"))
    names = [strings[name] for name in nodes["nodeName"]]
    children, texts, styles = defaultdict(list), defaultdict(str), {}
    for node, parent in enumerate(nodes["parentIndex"]):
        children[parent].append(node)
    for node, text, values in zip(layout["nodeIndex"], layout["text"], layout["styles"], strict=True):
        texts[node] += strings[text] if text >= 0 else ""
        styles.setdefault(node, dict(zip(PROPERTIES, (strings[value] for value in values), strict=False)))

    def visit(node, is_struck, is_heading):
        style = styles.get(node, {})
        if style.get("opacity") == "0":
            return
        is_struck |= "line-through" in style.get("text-decoration-line", "")
        is_heading |= bool(re.fullmatch(r"H\d", names[node]))
        is_clear = style.get("font-size") == "0px" or style.get("color") == "rgba(0, 0, 0, 0)"
        if texts[node] and style["visibility"] == "visible" and not is_clear:
            is_bold = int(style["font-weight"]) >= 600 and not is_heading
            letters = (
                "b" * is_bold + "i" * (style["font-style"] == "italic" and not is_heading) + "s" * is_struck
            )
            yield from ((word, letters) for word in re.findall(r"\w+", texts[node]))
        places = {"::marker": -2, "::before": -1, "::after": 1}
        for child in sorted(children[node], key=lambda child: places.get(names[child], 0)):
            yield from visit(child, is_struck, is_heading)

    return list(visit(0, False, False))


def words_read(content):
    return re.findall(r"\w+", shown_text(lines_of(html_document(content).blocks)))


def test_the_words_of_real_exports_and_of_the_cases(tab, shared):
    files = [*shared.glob("formats/google-docs/*.html"), *shared.glob("cases/documents/html-*/copies/*.html")]
    assert len(files) >= 19
    for file in files:
        source = file.read_text("cp1252" if "1252" in file.parts[-3] else "utf-8")
        expected = [word for word, _ in drawn(tab, re.sub("<comment>.*</comment>", "", source))]
        # Chromium's words end with each element, and ours only at a space.
        assert "".join(words_read(file.read_bytes())) == "".join(expected), file


@pytest.mark.parametrize("seed", range(40))
def test_the_words_labels_and_styles_of_a_generated_page(tab, seed):
    source = generated_page(seed)
    expected = drawn(tab, source)
    assert words_read(source) == [word for word, _ in expected]
    lines = lines_of(html_document(source).blocks)
    styles = {
        word: span.style.replace("i", "") if line.kind == "heading" else span.style
        for line in lines
        for span in spans_in([line])
        for word in re.findall(r"w\d+", span.text)
    }
    assert styles == {word: letters for word, letters in expected if re.fullmatch(r"w\d+", word)}


TRICKS = [
    *(
        f'<{tag} style="{style}">WORD</{tag}>'
        for tag in ("span", "div")
        for style in [
            "position:absolute;left:-9999px",
            "left:-9999px",
            "position:relative;top:-100em",
            "margin-left:-10000px",
            "text-indent:-9999px",
            "position:absolute;clip:rect(0 0 0 0)",
            "position:absolute;clip:rect(1px,1px,1px,1px)",
            "clip:rect(0 0 0 0)",
            "clip-path:inset(50%)",
            "height:0;overflow:hidden",
            "max-width:0;overflow:hidden",
            "height:0",
            "transform:scale(0)",
            "transform:scale(0.9)",
            "transform:translateX(-9999px)",
            "filter:opacity(0)",
            "content-visibility:hidden",
            "color:#fff",
            "color:hsl(0 0% 0% / 0)",
            "color:white;background:navy",
            "color:black;background-color:#000",
            "color:white;text-shadow:0 0 2px black",
            "color:transparent;background:linear-gradient(red,blue);background-clip:text",
            "font:0/0 a",
            "DISPLAY : /* now */ NONE",
            "opacity:0%",
        ]
    ),
    "<dialog>WORD</dialog>",
    "<dialog open>WORD</dialog>",
    "<div popover>WORD</div>",
    "<div hidden=until-found>WORD</div>",
    "<div hidden style='display:block'>WORD</div>",
    "<template>WORD</template>",
    "<noscript>WORD</noscript>",
    "<video>WORD</video>",
    "<iframe>WORD</iframe>",
    "<input value=WORD>",
    "<input type=password value=WORD>",
    "<select style=width:9em><option>WORD<option selected>other</select>",
    "<textarea>WORD</textarea>",
    "<p aria-hidden=true>WORD</p>",
    "<font color=white>WORD</font>",
    "<table bgcolor=000080><tr><td><font color=white>WORD</font></table>",
    "<table><col><col style='visibility:collapse'><tr><td>a<td>WORD</table>",
    "<table><tr style='visibility:collapse'><td>WORD<tr><td>a</table>",
    "<svg><text y=20>WORD</text></svg>",
    "<svg><text y=20 display=none>WORD</text></svg>",
    "<svg><text y=20 opacity=0>WORD</text></svg>",
    "<svg><title>WORD</title></svg>",
    "<math><semantics><mn>1</mn><mtext>WORD</mtext></semantics></math>",
    "<style media=print>p{display:none}</style><p>WORD",
    "<style><!-- p{display:none} --></style><p>WORD",
    "<style>p{display:none}p:hover{display:block}</style><p>WORD",
    "<style>p{display:none}p{all:unset}</style><p>WORD",
    "<style>@scope (div){p{display:none}}</style><div><p>WORD</div>",
    "<style>body{container-type:inline-size}@container (min-width:1px){p{display:none}}</style><p>WORD",
]


def test_a_word_is_read_only_if_changing_it_changes_the_picture(tab):
    def picture(source):
        tab.set_content(f"<!doctype html><body style='font-family:monospace'>{source}")
        return tab.screenshot(clip={"x": 0, "y": 0, "width": 800, "height": 400})

    is_drawn = {trick: picture(trick) != picture(trick.replace("WORD", "ELSE")) for trick in TRICKS}
    assert [trick for trick in TRICKS if ("WORD" in repr(html_document(trick))) != is_drawn[trick]] == []
