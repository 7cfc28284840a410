"""The rows and cells of Word's tables."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from statutebook.documents.model import Block
from statutebook.documents.word.markup import Context, is_deleted, within
from statutebook.documents.word.styles import Styles, is_on, value
from statutebook.documents.wordprocessing.flow import DELETED, HIDDEN, Passage, Progress
from statutebook.documents.wordprocessing.packages import child, whole
from statutebook.documents.wordprocessing.tables import Slot, table_of

ReadFlow = Callable[[Element, Context], list[Passage | Block]]


def word_table(
    table: Element, context: Context, read: ReadFlow, styles: Styles, progress: Progress
) -> list[Passage | Block]:
    name = value([table], "tblPr/tblStyle")
    rows = []
    for row, around in within(table, ("tr",), context._replace(table_style=name)):
        properties = child(row, "trPr")
        if is_deleted(properties) or is_on(properties.find("hidden")):
            around = around.hidden_as(DELETED if is_deleted(properties) else HIDDEN)
        slots = _slots(row, around, read)
        if slots and not around.hiding:
            skipped = whole(value([properties], "gridBefore"))
            rows.append([Slot(columns=skipped), *slots] if skipped > 0 else slots)
    is_styled = any(
        each.find("tblStylePr[@type='firstRow']") is not None for each in styles.chain("table", name)
    )
    is_styled &= child(table, "tblPr/tblLook").get("firstRow") not in ("0", "false")
    return table_of(rows, is_styled or is_on(table.find("tr/trPr/tblHeader")), progress.place)


def _slots(row: Element, context: Context, read: ReadFlow) -> list[Slot]:
    slots: list[Slot] = []
    for cell, around in within(row, ("tc",), context):
        properties = child(cell, "tcPr")
        columns = max(whole(value([properties], "gridSpan")), 1)
        if is_deleted(properties):
            read(cell, around.hidden_as(DELETED))
        elif _continues(properties.find("vMerge")):
            read(cell, around.hidden_as(HIDDEN))
            slots.append(Slot((), columns, continues_above=True))
        elif slots and _continues(properties.find("hMerge")):
            read(cell, around.hidden_as(HIDDEN))
            slots[-1] = slots[-1]._replace(columns=slots[-1].columns + columns)
        else:
            slots.append(Slot(read(cell, around), columns))
    return slots


def _continues(merge: Element | None) -> bool:
    return merge is not None and merge.get("val") != "restart"
