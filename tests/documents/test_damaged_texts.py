"""However a word processor's file is damaged, it is either read or refused."""

import io
import random
import re
import zipfile

import pytest

from statutebook.documents.model import Unreadable
from statutebook.documents.opendocument import open_document
from statutebook.documents.rtf import rtf_document
from statutebook.documents.word import word_document
from tests.documents.open_files import entry, fodt, list_style, open_level, p, text
from tests.documents.test_rtf import LISTS, rtf
from tests.documents.word_files import RandomDocument, written, zipped

VALUES = [b'""', b'"-1"', b'"0"', b'"99999999"', b'"x"', b'"%9"', b'"1.5"']
CONTROLS = [
    r"par",
    r"cell",
    r"row",
    r"nestcell",
    r"nestrow",
    r"trowd",
    r"cellx9",
    r"clvmrg",
    r"clmrg",
    r"intbl",
    r"itap3",
    r"ls1",
    r"ilvl-1",
    r"u-10179",
    r"u-8704",
    r"uc9",
    r"v",
    r"sect",
    r"pard",
]
GROUPS = [
    "footnote",
    "field",
    "fldinst",
    "moMath",
    "mf",
    "mfPr",
    "shptxt",
    "header",
    "listtext",
    "nesttableprops",
    "object",
    "b",
]


def with_other_values(xml, chance):
    return re.sub(
        rb'(?<==)"(?!http|urn)[^"]*"',
        lambda old: chance.choice(VALUES) if chance.random() < 0.05 else old[0],
        xml,
    )


def damaged_zip(chance):
    content = bytearray(RandomDocument(0).content())
    for _ in range(3):
        content[-chance.randrange(1, 900)] = chance.randrange(256)
    return bytes(content)


def damaged_word(chance):
    package = zipfile.ZipFile(io.BytesIO(RandomDocument(chance.random()).content()))
    return zipped({name: with_other_values(package.read(name), chance) for name in package.namelist()})


def damaged_open(chance):
    body = text(
        "list",
        entry(text("h", "a", outline_level=1), text("list", entry(p("b"), start_value=2))),
        style_name="L",
    )
    return with_other_values(
        fodt(body * 9, styles=list_style("L", open_level(1, "a"), open_level(2, "I", display_levels=2))),
        chance,
    )


def damaged_rtf(chance):
    def group(depth):
        pieces = [
            rf"\{chance.choice(CONTROLS)} a" if depth > 3 or chance.random() < 0.7 else group(depth + 1)
            for _ in range(6)
        ]
        return rf"{{\{chance.choice(GROUPS) if depth else 'b'} {''.join(pieces)}}}"

    return rtf(LISTS + group(0))


@pytest.mark.parametrize(
    ("damaged", "read"),
    [
        (damaged_zip, word_document),
        (damaged_word, word_document),
        (damaged_open, open_document),
        (damaged_rtf, rtf_document),
    ],
)
def test_no_other_error_escapes(damaged, read):
    outcomes = set()
    for seed in range(60):
        try:
            outcomes.add(bool(written(read(damaged(random.Random(seed)))).encode()))
        except Unreadable as error:
            assert "SECRET" not in str(error)
    assert True in outcomes
