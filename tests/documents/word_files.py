"""Builds Word files for tests, by hand and at random."""

import io
import random
import zipfile
from itertools import count

from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.writing import markdown_of

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" xmlns:m="{SCHEMAS}/officeDocument/2006/math" '
    f'xmlns:mc="{SCHEMAS}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml" xmlns:x="urn:other"'
)
ROOTS = {"header": "hdr", "footer": "ftr"}


def written(document):
    return markdown_of(lines_of(document.blocks))


def unread(document):
    return [tuple(span.unread) for span in spans_in(lines_of(document.blocks)) if span.unread]


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, member in members.items():
            package.writestr(name, member)
    return content.getvalue()


def relations(targets):
    listed = "".join(
        f'<Relationship Id="{key}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for key, kind, target in targets
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def members(*body, links=(), **parts):
    """Each keyword is a part, such as `styles` or `header2`, and is also the id of its relationship."""
    kinds = {"document": "document.main"} | {name: name.rstrip("0123456789") for name in parts}
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"/>'
        for name, kind in kinds.items()
    )
    found = {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": relations([("main", "officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": relations(
            [*((name, kinds[name], f"{name}.xml") for name in parts), *links]
        ),
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
    }
    for name, content in parts.items():
        root = ROOTS.get(kinds[name], kinds[name])
        found[f"word/{name}.xml"] = f"<w:{root} {NAMESPACES}>{content}</w:{root}>"
    return found


def docx(*body, **parts):
    return zipped(members(*body, **parts))


def tags(**properties):
    return "".join(
        f"<w:{tag}/>" if value is True else f'<w:{tag} w:val="{value}"/>' for tag, value in properties.items()
    )


def run(text, **properties):
    content = text if text.startswith("<") else f'<w:t xml:space="preserve">{text}</w:t>'
    return f"<w:r><w:rPr>{tags(**properties)}</w:rPr>{content}</w:r>"


def item(list_id, level=0):
    return f"<w:numPr>{tags(ilvl=level, numId=list_id)}</w:numPr>"


def paragraph(*runs, style=None, own="", mark=""):
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return (
        f"<w:p><w:pPr>{tags(pStyle=style) if style else ''}{own}<w:rPr>{mark}</w:rPr></w:pPr>{content}</w:p>"
    )


def style(key, kind="paragraph", name=None, based_on=None, own="", **look):
    about = tags(name=name or key) + (tags(basedOn=based_on) if based_on else "")
    return f'<w:style w:type="{kind}" w:styleId="{key}">{about}<w:pPr>{own}</w:pPr><w:rPr>{tags(**look)}</w:rPr></w:style>'


def level(depth, numerals, text, start=1, indent=None, **others):
    left = 720 * (depth + 1) if indent is None else indent
    own = tags(start=start, numFmt=numerals, **others, lvlText=text)
    return f'<w:lvl w:ilvl="{depth}">{own}<w:pPr><w:ind w:left="{left}" w:hanging="360"/></w:pPr></w:lvl>'


def scheme(number, *levels):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>'


def listed(number, scheme_number=None, overrides=""):
    return f'<w:num w:numId="{number}">{tags(abstractNumId=scheme_number or number)}{overrides}</w:num>'


def restart(depth, start):
    return f'<w:lvlOverride w:ilvl="{depth}">{tags(startOverride=start)}</w:lvlOverride>'


def field_mark(kind, content=""):
    return run(f'<w:fldChar w:fldCharType="{kind}">{content}</w:fldChar>')


def instruction(text):
    return run(f'<w:instrText xml:space="preserve">{text}</w:instrText>')


def field(code, result=None):
    shown = "" if result is None else field_mark("separate") + result
    return (
        field_mark("begin")
        + (code if code.startswith("<") else instruction(code))
        + shown
        + field_mark("end")
    )


def tracked(kind, content=""):
    return f'<w:{kind} w:id="1" w:author="SECRET" w:date="2020-01-01T00:00:00Z">{content}</w:{kind}>'


def deleted(text):
    return tracked("del", run(f'<w:delText xml:space="preserve">{text}</w:delText>'))


def cell(content, **properties):
    return f"<w:tc><w:tcPr>{tags(**properties)}</w:tcPr>{content if content.startswith('<') else paragraph(content)}</w:tc>"


def row(*cells, own=""):
    return f"<w:tr><w:trPr>{own}</w:trPr>{''.join(each if each.startswith('<w:tc>') else cell(each) for each in cells)}</w:tr>"


def table(*rows, own=""):
    grid = '<w:gridCol w:w="3000"/>' * 3
    return f"<w:tbl><w:tblPr>{own}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{''.join(rows)}</w:tbl>"


def note(number, *paragraphs, kind="footnote"):
    return f'<w:{kind} w:id="{number}">{"".join(paragraphs)}</w:{kind}>'


def citation(number, kind="footnote"):
    return run(f'<w:{kind}Reference w:id="{number}"/>', vertAlign="superscript")


class RandomDocument:
    """Every word is unique, and every word that is not to be shown says SECRET."""

    NUMERALS = ("decimal", "lowerLetter", "upperLetter", "lowerRoman", "upperRoman", "decimalZero", "ordinal")

    def __init__(self, seed, is_plain=False):
        self.numerals, self.last_list = (self.NUMERALS[:-1], 3) if is_plain else (self.NUMERALS, 4)
        self.random, self.numbers = random.Random(seed), count(1)
        self.notes, self.comments = [], []

    def word(self, stem="w"):
        return f"{stem}{next(self.numbers)} "

    def inline(self, may_cite):
        word, secret = self.word(self.random.choice(["w", "é", "ж"])), self.word("SECRET")
        kind = self.random.randrange(16)
        if kind == 0 and may_cite:
            self.notes.append(
                note(len(self.notes) + 2, paragraph(run("<w:footnoteRef/>"), " ", *self.runs(False)))
            )
            return run(word) + citation(len(self.notes) + 1) + run(" ")
        if kind == 1 and may_cite:
            # LibreOffice loses the notes if a comment has the id of one.
            self.comments.append(
                f'<w:comment w:id="{len(self.comments) + 100}">{paragraph(secret)}</w:comment>'
            )
            return run(f'<w:commentReference w:id="{len(self.comments) + 99}"/>')
        return {
            2: run(secret, vanish=True),
            3: run(secret, rStyle="Unseen"),
            4: run(word, rStyle="Unseen", vanish=0),
            5: deleted(secret),
            6: tracked("ins", run(word)),
            # LibreOffice's RTF loses the formatting of what directly follows a link.
            7: field('HYPERLINK "https://example.org/"', run(word)) + run("and "),
            8: f"<w:sdt><w:sdtPr/><w:sdtContent>{run(word)}</w:sdtContent></w:sdt>",
            9: f'<w:smartTag w:element="place">{run(word)}</w:smartTag>',
            10: run(word, strike=True),
            11: field(f'XE "{secret}"'),
            12: run(word, vertAlign="superscript"),
        }.get(kind, run(word))

    def runs(self, may_cite=True):
        return [run(self.word()), *(self.inline(may_cite) for _ in range(self.random.randrange(4)))]

    def block(self):
        kind = self.random.randrange(12)
        if kind < 2:
            return paragraph(*self.runs(False), style=f"Heading{kind + 1}")
        if kind == 2:
            return paragraph(self.word("SECRET"), style="Guidance")
        if kind == 3:
            first = row(cell(self.word(), gridSpan=2), self.word())
            return table(first, row(*(self.word() for _ in range(3)))) + paragraph(self.word())
        if kind < 6:
            return paragraph(*self.runs())
        list_id, depth = self.random.randint(2, self.last_list), self.random.choice([0, 0, 1, 1, 2])
        # LibreOffice ignores a list's restart unless its first item is at the level that restarts.
        return paragraph(*self.runs(), own=item(list_id, 0 if list_id == 4 else depth))

    def scheme(self, number):
        texts = (["%1.", "§ %1"], ["(%2)", "%1.%2"], ["%3)", "%1.%2.%3", "%2-%3"])
        choose = self.random.choice
        return scheme(
            number,
            *(
                level(depth, choose(self.numerals), choose(texts[depth]), choose([1, 1, 4, 25]))
                for depth in range(3)
            ),
        )

    def content(self):
        body = [
            paragraph(self.word(), style="Title"),
            *(self.block() for _ in range(30)),
            paragraph("end"),
        ]
        styles = [
            style("Normal"),
            style("Title"),
            style("Unseen", "character", vanish=True),
            style("Aid", vanish=True),
            style("Guidance", based_on="Aid"),
            *(
                style(f"Heading{n + 1}", name=f"heading {n + 1}", own=item(1, n) + tags(outlineLvl=n), b=True)
                for n in (0, 1)
            ),
        ]
        headings = scheme(
            1,
            level(0, "upperRoman", "Article %1", pStyle="Heading1"),
            level(1, "decimal", "%1.%2", pStyle="Heading2"),
        )
        separators = '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote>'
        return docx(
            *body,
            '<w:sectPr><w:pgSz w:w="16000" w:h="31000"/></w:sectPr>',
            styles="".join(styles),
            numbering=headings
            + self.scheme(2)
            + self.scheme(3)
            + listed(1)
            + listed(2)
            + listed(3)
            + listed(4, 2, restart(0, 7)),
            footnotes=separators + "".join(self.notes),
            comments="".join(self.comments),
            settings='<w:revisionView w:insDel="0" w:markup="0"/>',
        )
