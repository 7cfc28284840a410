"""Lines with no number that only look like headings, since they are bold or in capitals."""

from collections.abc import Iterator, Sequence

from statutebook.documents.lines import Line
from statutebook.rulebooks.captions import title_of
from statutebook.rulebooks.habits import A_HABIT, grouped
from statutebook.rulebooks.levels.counts import begins
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import SENTENCE_ENDS, Start
from statutebook.rulebooks.levels.styles import BOLD, CAPITALS, PLAIN
from statutebook.rulebooks.levels.title_places import could_be_title, run_in_title
from statutebook.rulebooks.levels.titles import open_alike
from statutebook.rulebooks.outline import A_PARAGRAPH
from statutebook.rulebooks.outlining.headings import is_in_capitals, reads_as_title, stands_out


def unmarked_lines(layout: Layout) -> list[Start]:
    """Each short line that begins a paragraph, and is not yet part of a heading."""
    used = {index for start in layout.starts.values() for index in (start.index, *start.others)}
    found: list[Start] = []
    for index, line in enumerate(layout.lines):
        above = layout.line(index - 1)
        is_outdented = line.text.typed is None and len(line.margin) < len(above.margin)
        is_second_line = bool(found) and found[-1].index == index - 1 and stands_out(line)
        # Plain text may have no blank lines at all.
        is_set_off = is_outdented or (line.shown.isupper() and above.shown.endswith(SENTENCE_ENDS))
        is_first = above.kind != "text" or is_set_off or is_second_line or index - 1 in used
        if is_first and index not in used and line.kind == "text" and could_be_title(index, layout):
            style = PLAIN if not stands_out(line) else CAPITALS if is_in_capitals(line.shown) else BOLD
            found.append(Start(index, line, style=style, title=title_of(line.text).removesuffix(":")))
    return found


def as_headings(lines: list[Start], layout: Layout) -> list[Start]:
    """Where a document has no other parts they are its headings. Otherwise they stand over parts, or outside them."""
    standing = [each for each in lines if each.style != PLAIN]
    parts = [each for each in layout.in_order if each.is_numbered]
    groups = list(_over_groups(lines, parts, layout)) if parts[1:] else []
    groups += _closing_provisions(parts, layout) if parts else ()
    groups += _closing_matter(_could_close(lines, parts[-1]), parts, layout) if parts else ()
    if sum(bool(each.level) for each in layout.starts.values()) > 1:
        return groups
    return [*groups, *_openings(standing, parts, layout)] if parts else standing


def join_second_lines(layout: Layout) -> None:
    """Headings over articles may each take two lines, as "PART THE FIRST" and its title do."""
    runs: list[list[Start]] = []
    for start in layout.in_order:
        last = runs[-1][-1] if runs else None
        if last and not (last.label or start.label or layout.has_text(last)) and last.level == start.level:
            runs[-1].append(start)
        else:
            runs.append([start])
    # At the top of the document, the lines before the last two are its title.
    pairs = [run[-2:] if run is runs[0] else run[:2] for run in runs if run[1:]]
    over = sum(not layout.has_text(other) for _, other in pairs)
    for one, other in pairs if over > 1 and any(each.word for each in layout.starts.values()) else ():
        one.title, one.others = f"{title_of(one.line.text)}: {title_of(other.line.text)}", [other.index]
        layout.remove(other.index)


def _could_close(lines: list[Start], last: Start) -> list[Start]:
    """In a script with no capitals, a short line on its own is the most that plain text can do for a heading."""
    caseless = {each.title for each in lines if each.index > last.index and _has_no_case(each.line.shown)}
    return [each for each in lines if each.style != PLAIN or caseless == {each.title}]


def _has_no_case(text: str) -> bool:
    return text.upper() == text.lower() and "".join(text.split()).isalpha()


def _over_groups(lines: list[Start], parts: list[Start], layout: Layout) -> Iterator[Start]:
    """Several stand right above parts. Lines in capitals may stand above those."""
    places = {min([each.index, *each.others]) for each in parts}
    for alike in sorted(
        grouped(lines, lambda each: each.style), key=lambda alike: alike[0].style == CAPITALS
    ):
        over = [each for each in alike if layout.below(each.index) in places]
        if alike[0].style == PLAIN:
            over = [
                each for each in over if _follows_a_sentence(each, layout) and ": " not in each.line.shown
            ]
        if _are_groups(over, alike[-1], parts, layout):
            seconds = {each.index for each in over}
            firsts = [each for each in alike if layout.below(each.index) in seconds]
            over += firsts if len(firsts) > 1 and alike[0].style != PLAIN else []
            places |= {each.index for each in over}
            yield from over


def _are_groups(over: list[Start], last: Start, parts: list[Start], layout: Layout) -> bool:
    """Beside marked headings they must begin at the top. Lines that close each rule have one after the `last` too."""
    if len(over) < 2 or open_alike([each.line.shown for each in over]):
        return False
    is_habit = len(over) >= A_HABIT and over[0].index < parts[1].index
    if over[0].style == PLAIN:
        return is_habit and any(each.word for each in parts)
    return not parts[0].level or (is_habit and layout.below(last.index) < len(layout.lines))


def _closing_provisions(parts: list[Start], layout: Layout) -> Iterator[Start]:
    """After the last article, a paragraph that opens in bold as they do is one more, though it has no number."""
    first, last = parts[0], parts[-1]
    if not (last.word and last.look == "**"):
        return
    lines = (
        (at, layout.line(at)) for at in range(first.index, layout.end(last.index)) if at not in layout.starts
    )
    titles = {at: title for at, line in lines if (title := run_in_title(line))}
    # If they are found among the articles too, they are only the way in which this document opens a paragraph.
    for at, title in titles.items() if min(titles, default=0) > last.index else ():
        yield Start(
            at, layout.line(at), level=first.level, style=CAPITALS, title=title.words, lead=title.lead
        )


def _follows_a_sentence(start: Start, layout: Layout) -> bool:
    return not layout.home(start.index) or layout.line(layout.above(start.index)).shown.endswith(
        SENTENCE_ENDS
    )


def _closing_matter(lines: list[Start], parts: list[Start], layout: Layout) -> Iterator[Start]:
    """Such as an appendix or a certificate. No later number ends the last article, so only the line's look can."""
    first, last = parts[0], parts[-1]
    inner = {
        each.style
        for each in lines
        if first.index < each.index < last.index and layout.below(each.index) not in layout.starts
    }
    has_sentence = last.lead.shown.endswith((".", "。"))
    opening = last.index if has_sentence else layout.below(max([last.index, *last.others]))
    for start, text in _with_texts(lines, layout):
        is_after = opening < start.index < layout.end(last.index)
        is_long = sum(len(line.shown) for line in text) > A_PARAGRAPH
        if is_after and start.style not in inner and (is_long or _opens_with_a_sentence(text)):
            start.level = first.level
            yield start


def _openings(lines: list[Start], parts: list[Start], layout: Layout) -> Iterator[Start]:
    """A preamble, or the title of a second rulebook, after which the outermost count begins again."""
    first = parts[0]
    again = {each.index for each in parts[1:] if each.style == first.style and each.word and begins(each)}
    for start, text in _with_texts(lines, layout):
        is_preamble = start.index < first.index and any(
            line.shown.endswith((".", "。", ":")) for line in text
        )
        if is_preamble or layout.below(start.index) in again:
            yield start


def _with_texts(lines: list[Start], layout: Layout) -> Iterator[tuple[Start, Sequence[Line]]]:
    """Each with what would stand under it."""
    for start, end in zip(lines, [*(each.index for each in lines[1:]), len(layout.lines)], strict=False):
        yield start, layout.lines[start.index + 1 : min(end, layout.end(start.index))]


def _opens_with_a_sentence(text: Sequence[Line]) -> bool:
    """Under a signature comes an office or a date."""
    first, *others = [line.shown for line in text if line.shown] or [""]
    return not reads_as_title(first.rstrip(".:,")) and any(
        each.endswith((".", "。")) for each in (first, *others)
    )
