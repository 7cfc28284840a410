"""Builds OpenDocument texts for tests."""

OASIS = "urn:oasis:names:tc:opendocument:xmlns"
NAMESPACES = " ".join(
    f'xmlns:{name}="{OASIS}:{name}:1.0"' for name in ("office", "text", "style", "table")
) + (
    f' xmlns:draw="{OASIS}:drawing:1.0" xmlns:fo="{OASIS}:xsl-fo-compatible:1.0" xmlns:svg="{OASIS}:svg-compatible:1.0"'
    ' xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    ' xmlns:ooow="http://openoffice.org/2004/writer"'
)


def fodt(*body, styles="", automatic="", pages=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {NAMESPACES} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">'
        f"<office:styles>{styles}</office:styles><office:automatic-styles>{automatic}</office:automatic-styles>"
        f"<office:master-styles>{pages}</office:master-styles>"
        f"<office:body><office:text>{''.join(body)}</office:text></office:body></office:document>"
    ).encode()


def attributes(prefix, values):
    return "".join(f' {prefix}:{name.replace("_", "-")}="{value}"' for name, value in values.items())


def text(tag, *content, **values):
    return f"<text:{tag}{attributes('text', values)}>{''.join(content)}</text:{tag}>"


def p(*content, **values):
    return text("p", *content, **values)


def entry(*content, **values):
    return text("list-item", *(each if each.startswith("<") else p(each) for each in content), **values)


def open_style(name, family, look="", **values):
    return f'<style:style style:name="{name}" style:family="{family}"{attributes("style", values)}><style:text-properties {look}/></style:style>'


def open_level(level, numerals, prefix="", suffix="", tag="list-level-style-number", **values):
    own = attributes("style", {"num_format": numerals, "num_prefix": prefix, "num_suffix": suffix})
    return f"<text:{tag}{attributes('text', {'level': level} | values)}{own}/>"


def list_style(name, *levels, tag="list-style"):
    return f'<text:{tag} style:name="{name}">{"".join(levels)}</text:{tag}>'
