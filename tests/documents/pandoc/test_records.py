import re
import subprocess

import pytest

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.pandoc.markups import markup_document
from tests.documents.pandoc.reading import headings, needs_pandoc, unreads

pytestmark = needs_pandoc


class Record:
    def __init__(self, bundle, folder):
        self.folder = folder
        subprocess.run(["git", "clone", "-q", "--mirror", bundle, folder], check=True)

    def git(self, *words):
        done = subprocess.run(["git", "-C", self.folder, *words], capture_output=True)
        return None if done.returncode else done.stdout

    def commits(self, path):
        return self.git("log", "--format=%H", "--diff-filter=AMR", "--", path).decode().split()

    def document(self, path, commit=None):
        commit = commit or self.commits(path)[0]
        source = self.git("show", f"{commit}:{path}").decode(errors="replace")
        suffix = path[path.rindex(".") :].replace(".txt", ".adoc")
        return markup_document(source, suffix, path, lambda other: self.git("show", f"{commit}:{other}"))


@pytest.fixture
def record(shared, tmp_path):
    return lambda name: Record(shared / f"{name}.bundle", tmp_path / "clone")


@pytest.mark.parametrize(
    ("name", "path", "fewest", "last"),
    [
        ("zapf", "Satzung_der_ZaPF.tex", 8, 8),
        ("zapf", "satzung.tex", 8, 12),
        ("zapf", "satzung.rst", 12, 13),
        ("arch", "tu-bylaws.txt", 10, 10),
        ("arch", "tu-bylaws.adoc", 10, 10),
        ("stadgar", "stadgar.tex", 13, 35),
        ("stadgar", "stadgar.typ", 34, 37),
        ("hive13", "bylaws.tex", 45, 57),
        ("now-we-nomic", "ruleset.rst", 22, 31),
    ],
)
def test_every_revision_has_its_headings_and_no_markup(record, name, path, fewest, last):
    clone = record(f"records/{name}")
    documents = [clone.document(path, commit) for commit in clone.commits(path)]
    assert len(headings(documents[0])) == last
    for document in documents:
        assert len(headings(document)) >= fewest
        assert not re.search(r"[\\{}`]|==|---", shown_text(lines_of(document.blocks)))
        assert not any(each.holds_words for each in unreads(document))


def test_latex_has_the_sections_of_the_markdown_that_followed_it(record):
    clone = record("records/hive13")
    later = re.findall(r"(?m)^(##+) [\d.]+ (.*\S)", clone.git("show", "HEAD:bylaws.md").decode())
    document = clone.document("bylaws.tex")
    assert headings(document)[1:] == [(len(marks), title) for marks, title in later]
    assert document.shows_positions


def test_the_chapters_of_a_history_come_in_the_main_files_order(record):
    document = record("cases/histories/includes").document("ballrules.adoc")
    assert [title for level, title in headings(document) if level == 2] == ["Pitch", "Ball"]


def test_a_listing_is_no_heading(record):
    document = record("cases/histories/asciidoc-listing").document("bylaws.adoc")
    assert [title for _, title in headings(document)] == ["Rowing Bylaws", "Joining", "Quorum", "Leaving"]
