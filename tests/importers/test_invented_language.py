"""Each real history, with its words enciphered, gives the same tree at every revision, or a question."""

import dataclasses

import pytest

from statutebook.documents.model import Code, Document, Span, Text
from statutebook.importers.chronicle import Chronicle
from statutebook.importers.sources.revision import Source
from tests.importers.clones import offers
from tests.importers.records import GAMES, import_arguments
from tests.rulebooks.reading import invented, shape
from tests.support import run

# JSON and code have no structure that words could change.
DOCUMENTS = [
    game for game, (_, options, _) in GAMES.items() if not options.get("rules", "").endswith(("json", "py"))
]


def enciphered(node):
    match node:
        case Span():
            return node._replace(text=invented(node.text), note=enciphered(node.note))
        case Text():
            return node._replace(spans=enciphered(node.spans), typed=node.typed and invented(node.typed))
        case Code():
            return dataclasses.replace(node, text=invented(node.text))
        case Document():
            return dataclasses.replace(node, blocks=enciphered(node.blocks))
        case tuple():
            return tuple(map(enciphered, node))
    if not dataclasses.is_dataclass(node):
        return node
    return type(node)(
        **{each.name: enciphered(getattr(node, each.name)) for each in dataclasses.fields(node)}
    )


def trees_of(arguments, monkeypatch):
    trees, follow = {}, Chronicle._follow

    def noting(self, snapshot, book, **options):
        trees[snapshot.revision.id, snapshot.revision.date] = shape(book)
        follow(self, snapshot, book, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Chronicle, "_follow", noting)
        return run("import", *arguments, "--dry-run"), trees


@pytest.mark.parametrize("game", DOCUMENTS)
def test_the_same_trees_or_a_question(cloned, game, tmp_path, monkeypatch):
    arguments = import_arguments(game, cloned, tmp_path)
    _, trees = trees_of(arguments, monkeypatch)
    assert trees
    parse = Source.parse
    monkeypatch.setattr(Source, "parse", lambda *given: enciphered(parse(*given)))
    result, foreign = trees_of(arguments, monkeypatch)
    if game in ("b-nomic", "now-we-nomic"):
        # Only the word "Rule" says that the headings inside one are its text.
        assert "only its text" in result.stderr and any("names" in each for each in offers(result))
        result, foreign = trees_of([*arguments, "--split", "names"], monkeypatch)
    assert result.exit_code == 0, result.output
    assert foreign == trees
