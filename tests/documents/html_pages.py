"""Seeded pages that mix the ways in which HTML and CSS hide, mark and number words."""

import random
from itertools import count

CLASSES = "abcd"
STYLES = [
    *("display:none", "display:block", "display:inline", "display:nonsense", "opacity:0", "opacity:1"),
    *("visibility:hidden", "visibility:visible", "visibility:inherit", "font-size:0", "font-size:14px"),
    *("color:transparent", "color:navy", "color:var(--ink, navy)", "--ink:transparent", "--ink:red"),
    *("font-weight:700", "font-weight:normal", "font:italic 12pt serif", "font-style:normal"),
    *("text-decoration:line-through", "text-decoration:none", "text-decoration-line:line-through"),
    *("list-style-type:lower-alpha", "list-style:upper-roman inside", "list-style:none"),
    *("list-style-type:decimal-leading-zero", "list-style-type:lower-greek", "list-style-type:hebrew"),
    *(
        "counter-reset:n",
        "counter-reset:n 4",
        "counter-increment:n",
        "counter-increment:n 2",
        "counter-set:n 7",
    ),
]
CONTENTS = ['counter(n) " "', 'counters(n, ".") " "', '"(" counter(n, lower-roman) ") "', "none", '"made "']
WRAPPERS = [
    *["{}"] * 8,
    *("@media print{{{}}}", "@media screen and (min-width:40em){{{}}}", "@media (max-width:600px){{{}}}"),
    *("@media not print{{{}}}", "@media (400px <= width <= 900px), print{{{}}}", "@layer low{{{}}}"),
    *(
        "@layer high{{{}}}",
        "@supports (display:grid){{{}}}",
        "@supports not (display:grid){{{}}}",
        "div{{{}}}",
    ),
]


def declaration(chance):
    return chance.choice(STYLES) + " !important" * (chance.random() < 0.15)


def selector(chance):
    simple = [
        *(f".{name}" for name in CLASSES),
        "p",
        "li",
        "ol",
        "span",
        "b",
        "h2",
        "li:first-child",
        "p.a",
    ]
    parts = chance.choices([*simple, "p:not(.b)", ":is(.c, #x)", "[lang]"], k=chance.choice([1, 1, 2]))
    return chance.choice([" ", " > ", " + ", " ~ ", ", "]).join(parts)


def rule(chance):
    if chance.random() < 0.2:
        part = chance.choice(["p::before", "h2:before", "li::before", "p.a::after", "li.b::marker"])
        return f"{part}{{content:{chance.choice(CONTENTS)}}}"
    return chance.choice(WRAPPERS).format(f"{selector(chance)}{{{declaration(chance)}}}")


def generated_page(seed):
    chance, numbers = random.Random(seed), count()

    def element(tag, inner, *extras):
        options = [f'class="{chance.choice(CLASSES)}"', f'style="{declaration(chance)}"', *extras]
        attributes = [each for each in options if chance.random() < 0.3] + ["hidden"] * (
            chance.random() < 0.03
        )
        closing = "" if tag in ("li", "p", "td") and chance.random() < 0.3 else f"</{tag}>"
        return f"<{tag} {' '.join(attributes)}>{inner}{closing}"

    def inline(depth):
        if depth > 2 or chance.random() < 0.5:
            return f" w{next(numbers)} " + chance.choice(["", "", "", "<br>", "<!-- said -->"])
        return element(chance.choice(["span", "b", "i", "s", "del"]), several(inline, depth), "lang=en")

    def item(depth):
        return element(
            "li", inline(1) + block(depth) * (chance.random() < 0.3), f"value={chance.randint(1, 30)}"
        )

    def block(depth):
        kind = chance.choice(["p", "h2", "ol", "ol", "div", "blockquote", "table"] if depth < 3 else ["p"])
        if kind == "ol":
            start, style = f"start={chance.randint(5, 40)}", f"type={chance.choice('aAiI1')}"
            return element("ol", several(item, depth), start, style)
        if kind == "table":
            return f"<table><tr><td>{inline(1)}<td>{inline(1)}<tr><td colspan=2>{inline(1)}</table>"
        return element(kind, several(block if kind in ("div", "blockquote") else inline, depth))

    def several(make, depth):
        return "".join(make(depth + 1) for _ in range(chance.randint(1, 3)))

    sheet = "".join(rule(chance) for _ in range(8))
    return f"<!doctype html><style>{sheet}</style><body>{''.join(block(0) for _ in range(6))}"
