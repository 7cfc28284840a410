import subprocess

import pytest

from statutebook.documents.model import ToolMissing, Unreadable
from statutebook.documents.pandoc import running
from statutebook.documents.pandoc.tree import Tree
from tests.documents.pandoc.reading import needs_pandoc, written


def converted(content, reader):
    return Tree().document(running.run(content, reader))


def test_a_missing_pandoc_says_how_to_get_it(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolMissing) as missing:
        converted(b"x", "rtf")
    assert "not installed" in missing.value.what and "pandoc.org" in missing.value.mend


def test_an_old_pandoc_is_refused_for_a_format_that_it_lacks(monkeypatch, tmp_path):
    (tmp_path / "pandoc").write_text("#!/bin/sh\necho pandoc 2.17.1\n")
    (tmp_path / "pandoc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolMissing, match=r"the one installed is 2\.17\.1"):
        converted(b"x", "typst")


@needs_pandoc
def test_styles_labels_notes_and_equations():
    source = b"# A\n\n(c) **a** ~~b~~ $x^2$.[^1]\n\n[^1]: n"
    assert (
        written(converted(source, "markdown"))
        == "# A\n\n(c) **a** ~~b~~ x<sup>2</sup>.<sup>1</sup>\n\n<sup>1</sup> n"
    )


@needs_pandoc
def test_pandoc_reads_nothing_from_the_disk(tmp_path):
    (tmp_path / "private.tex").write_text("SECRET")
    document = converted(f"x\n\\input{{{tmp_path}/private}}".encode(), "latex")
    assert written(document) == "x"


@needs_pandoc
def test_each_input_is_converted_once_while_there_is_room(monkeypatch):
    converted(b"first", "org")
    calls, real = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda *given, **named: calls.append(named["input"]) or real(*given, **named)
    )
    converted(b"first", "org")
    assert calls == []
    monkeypatch.setattr(running, "MOST_KEPT", 0)
    converted(b"second", "org")
    converted(b"first", "org")
    assert calls == [b"second", b"first"]


@needs_pandoc
@pytest.mark.parametrize(
    ("limit", "value", "message"), [("MOST_MEMORY", "40m", "too much memory"), ("MOST_SECONDS", 0, "seconds")]
)
def test_pandoc_is_stopped_at_its_limits(monkeypatch, limit, value, message):
    converted(b"x", "org")
    monkeypatch.setattr(running, limit, value)
    with pytest.raises(Unreadable, match=message):
        converted(f"{limit} *a* b\n\n".encode() * 100_000, "org")
