"""From markdown-it's tokens to the blocks of our tree."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from statutebook.documents.markdown.references import References
from statutebook.documents.markdown.typed import typed_blocks, typed_heading
from statutebook.documents.model import Block, Code, Divider, Item, Joined, List, Quote


def blocks_of(tokens: Sequence[Token], source: str, references: References) -> tuple[Block, ...]:
    return tuple(_Builder(source.split("\n"), references).blocks(SyntaxTreeNode(tokens)))


def is_divider_under(sentence: str, bar: str) -> bool:
    """People put a divider straight under a rule's last line, and mean no heading by it."""
    return len(bar) < len(sentence) and sentence.endswith(".") and len(sentence.split()) > 2


class _Builder:
    def __init__(self, lines: list[str], references: References) -> None:
        self.lines, self.references = lines, references

    def blocks(self, parent: SyntaxTreeNode) -> Iterator[Block]:
        for index, node in enumerate(parent.children):
            if index and self._is_joined(node):
                yield Joined()
            yield from self._block(node)

    def _is_joined(self, node: SyntaxTreeNode) -> bool:
        return bool(self.lines[_start(node) - 1].strip(" \t>"))

    def _block(self, node: SyntaxTreeNode) -> Iterator[Block]:
        match node.type:
            case "paragraph":
                yield from self._prose(node, node.children[0].content)
            case "code_block":
                # People indent a rule's text without meaning code, so it is read as any other.
                start = _start(node)
                for passage in node.content.strip("\n").split("\n\n"):
                    yield from self._prose(node, passage, start)
                    start += passage.count("\n") + 2
            case "heading":
                yield from self._heading(node)
            case "bullet_list" | "ordered_list":
                yield List(tuple(self._items(node.children)))
            case "blockquote":
                yield Quote(tuple(self.blocks(node)))
            case "fence":
                yield Code(node.content, node.info, node.markup)
            case "hr":
                yield Divider(self._typed(_start(node), node.markup[0]))

    def _items(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Item]:
        """A label is as it was typed. Rule 301 may follow rule 103, and nobody means 104 by that."""
        for node, following in zip(nodes, [*nodes[1:], None], strict=True):
            end = [Joined()] if following and self._is_joined(following) else []
            yield Item(node.info + node.markup, (*self.blocks(node), *end))

    def _heading(self, node: SyntaxTreeNode) -> Iterator[Block]:
        title, start = node.children[0].content, _start(node)
        if node.markup[0] == "#":
            typed = self._typed(start, "#")
        else:
            bar = self._typed(start + title.count("\n") + 1, node.markup)
            above, _, last = title.rpartition("\n")
            if above and len(last.strip()) == len(bar) and not last.endswith("."):
                # The bar was drawn to fit that line, whose author forgot a blank one above it.
                yield from (*self._prose(node, above), Joined())
                title = last.strip()
            elif above or is_divider_under(title, bar):
                yield from (*self._prose(node, title), Joined(), Divider(bar))
                return
            typed = f"{title}\n{bar}"
        title, notes = self.references.resolved(title)
        yield typed_heading(int(node.tag[1]), title, self.references.resolved(typed)[0], notes)

    def _prose(self, node: SyntaxTreeNode, content: str, start: int | None = None) -> Iterator[Block]:
        rows = [row.lstrip() for row in content.split("\n")]
        start = _start(node) if start is None else start
        sources = self.lines[start : start + len(rows)]
        columns = [
            len(source.rstrip().removesuffix(row.rstrip()).expandtabs(4))
            for source, row in zip(sources, rows, strict=False)
        ]
        margin = 0 if not node.level else columns[0] - (4 if node.type == "code_block" else 0)
        text, notes = self.references.resolved("\n".join(rows))
        return typed_blocks(text.split("\n"), [column - margin for column in columns], notes)

    def _typed(self, line: int, first: str) -> str:
        """The line from its first such character, without the marks of the lists and quotations around it."""
        return self.lines[line][self.lines[line].index(first) :].rstrip()


def _start(node: SyntaxTreeNode) -> int:
    assert node.map
    return node.map[0]
