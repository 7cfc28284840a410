"""The statute as one Markdown document, to download."""

from statutebook.analysis.words import credit_line
from statutebook.pages.game.statute import sections
from statutebook.pages.game.view import GameView
from statutebook.text.layout import Block, lay_out

_MARKERS = {"b": "**", "i": "*"}
_BACKSLASHED = {ord(character): f"\\{character}" for character in "\\`*_[]#|"} | {
    ord("<"): "&lt;",
    ord("&"): "&amp;",
    ord("{"): "&#123;",
}


def statute_markdown(g: GameView) -> str:
    """Meant to be read as it is too, so it is escaped no more than CommonMark needs."""
    blocks = [f"# {_plain(g.game.title)}", f"The law after {_plain(g.turn_name(g.record.last_turn))}."]
    if g.info.invented:
        blocks.append("This game is invented.")
    for section in sections(g.record):
        blocks.append(f"## {_plain(section.title)}")
        for state in (rule.state for rule in section.rules):
            blocks.append(f"### §{_plain(state.number)} {_plain(state.title or '')}".rstrip())
            blocks.append("*The wording is not known.*" if state.text is None else _text(state.text))
    if credit := credit_line(g.info.credit, g.info.licence):
        blocks.append(f"*{_plain(credit)}*")
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    return " ".join(text.split()).translate(_BACKSLASHED)


def _text(text: str) -> str:
    return "".join(_block(block) for block in lay_out(text)).strip("\n")


def _block(block: Block) -> str:
    if block.kind == "code":
        code = block.cells[0][0].text
        fence = "`" * (3 + code.count("`"))
        return f"\n{fence}\n{code}\n{fence}\n"
    cells = ["".join(_span(span.text, span.style) for span in cell) for cell in block.cells]
    if block.kind.endswith("row"):
        row = f"| {' | '.join(cells)} |\n"
        return f"\n{row}{'| --- ' * len(cells)}|\n" if block.kind == "header row" else row
    line = cells[0]
    # A Markdown list would renumber its items, so a label is kept from starting one.
    digits = len(line) - len(line.lstrip("0123456789"))
    if block.kind != "bullet" and line[digits : digits + 1] in tuple(".)" if digits else "-+>=~"):
        line = f"{line[:digits]}\\{line[digits:]}"
    prefix = {"heading": "#### ", "title": "#### ", "quote": "> "}.get(block.kind, "")
    line = line.replace("•", "*", block.kind == "bullet" and line.startswith("•"))
    return f"\n{prefix}{line}\n"


def _span(text: str, style: str) -> str:
    marker = "".join(_MARKERS.get(each, "") for each in style)
    core = text.strip()
    return text.replace(core, f"{marker}{core.translate(_BACKSLASHED)}{marker}") if core else text
