"""Importing documents: the cost of each format, and how it grows with a file's content."""

import random
import shutil
import subprocess
import sys

import openpyxl

from tests.benchmarks.measuring import MB, TIMES, report, statutebook, typical
from tests.support import SHARED

FORMATS = {"html": "html", "docx": "docx", "odt": "odt", "rtf": "rtf", "wiki": "mediawiki", "rst": "rst"}
FORMATS |= {"org": "org", "adoc": "asciidoc", "tex": "latex", "typ": "typst", "dbk": "docbook"}


def documents(scratch):
    few, many = (_import(scratch, "files", _copies(scratch, count)).seconds for count in (1000, 2000))
    report(f"2,000 edited and renumbered rules ({many:.1f} s), over 1,000", many / few, TIMES, at_most=2.2)
    for suffix, writer in FORMATS.items():
        small, large = (
            _import(scratch, "files", _converted(_copies(scratch, count), suffix, writer)).seconds
            for count in (1000, 2000)
        )
        report(f"The same as .{suffix} ({large:.1f} s)", large / small, TIMES, at_most=2.2)
    near, far = (
        _import(scratch, "files", _copies(scratch, 10), "--proposals", _workbook(scratch, stray))
        for stray in ("E3", "Z1048576")
    )
    report(
        "A workbook with a stray cell in Z1048576, over one without",
        far.seconds / near.seconds,
        TIMES,
        at_most=1.2,
    )
    report("Its memory", far.megabytes, MB, at_most=150)
    history = _import(scratch, "git", SHARED / "records" / "wca.bundle", "--rules", "wca-regulations.md")
    report(f"The WCA's history ({history.seconds:.1f} s), over 2,000 rules", history.seconds / many, TIMES)


def _import(scratch, *arguments):
    def once():
        shutil.rmtree(scratch / "project", ignore_errors=True)
        return statutebook(scratch / "project", "import", *arguments, "-o", "game")

    return typical(once)


def _copies(scratch, count):
    """In the second copy a new first rule shifts every number, and one word of every rule has changed."""
    chance, folder = random.Random(1), scratch / f"{count} rules"
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=chance.randint(3, 8))) for _ in range(400)]
    first = [chance.choices(words, k=25) for _ in range(count)]
    second = [chance.choices(words, k=25), *([*text[:-1], "changed"] for text in first)]
    folder.mkdir(exist_ok=True)
    for year, texts in ((2020, first), (2021, second)):
        rules = (f"# Rule {number}\n\nThe {' '.join(text)}.\n\n" for number, text in enumerate(texts, 101))
        (folder / f"rules {year}-01-01.md").write_text("".join(rules))
    return folder


def _converted(copies, suffix, writer):
    if not shutil.which("pandoc"):
        sys.exit("This part needs Pandoc.")
    folder = copies.with_name(f"{copies.name} as {suffix}")
    folder.mkdir()
    for copy in copies.iterdir():
        target = folder / f"{copy.stem}.{suffix}"
        subprocess.run(
            ["pandoc", "--quiet", "--standalone", "--to", writer, "--output", target, copy], check=True
        )
    return folder


def _workbook(scratch, stray):
    book, path = openpyxl.Workbook(), scratch / f"{stray}.xlsx"
    book.active.append(["Number", "Title", "Author", "Result"])
    book.active.append([301, "Hats", "Ann", "Defeated"])
    book.active[stray] = " "
    book.save(path)
    return path
