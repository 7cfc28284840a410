"""The key of every cache follows all the code that is installed."""

import json
import os

import pytest

from statutebook.site.environment import code_digest

key = code_digest.__wrapped__


def install(folder, checksum="sha256=a", version="1", notes=None):
    """Lays out a library as pip does, with its RECORD written last."""
    files = {
        "lichen/__init__.py": "",
        "lichen/words.txt": "one",
        "lichen-1.dist-info/METADATA": f"Name: lichen\nVersion: {version}\n",
        **(notes or {}),
    }
    rows = [f"{name},{checksum},1" for name in files] + [f"../../bin/lichen,sha256={hash(folder)},1"]
    files["lichen-1.dist-info/RECORD"] = "\n".join([*rows, "lichen-1.dist-info/RECORD,,\n"])
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        os.utime(folder / name, (1000, 1000))


def test_any_library_counts_by_its_version_its_checksums_and_later_edits(tmp_path, monkeypatch):
    keys = [key()]
    monkeypatch.syspath_prepend(tmp_path)
    for change in ({}, {"version": "2"}, {"checksum": "sha256=b"}):
        install(tmp_path, **change)
        keys.append(key())
    for words in ("two", "six"):
        (tmp_path / "lichen/words.txt").write_text(words)
        keys.append(key())
    assert len(set(keys)) == len(keys)


def test_the_place_of_an_install_does_not_count(tmp_path):
    keys = []
    for folder in (tmp_path / "one", tmp_path / "other"):
        install(folder)
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(folder)
            keys.append(key())
    assert keys[0] == keys[1]


@pytest.mark.parametrize("listing", ["moss.pth", "lichen-1.dist-info/top_level.txt"])
def test_an_editable_install_counts_by_its_packages_and_not_by_the_rest_of_its_folder(
    tmp_path, monkeypatch, listing
):
    project = tmp_path / "project"
    (project / "moss").mkdir(parents=True)
    (project / "moss/__init__.py").touch()
    notes = {
        "lichen-1.dist-info/direct_url.json": json.dumps({"dir_info": {"editable": True}}),
        listing: str(project) if listing.endswith(".pth") else "moss",
    }
    install(tmp_path / "installed", notes=notes)
    monkeypatch.syspath_prepend(tmp_path / "installed")
    monkeypatch.syspath_prepend(project)
    before = key()
    (project / "notes.txt").write_text("Not code.")
    assert key() == before
    (project / "moss/words.txt").write_text("Data.")
    assert key() != before


def test_pandoc_counts_by_its_contents_and_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    keys, pandoc = [key()], tmp_path / "pandoc"
    for version in ("3.11", "3.12", "3.12"):
        pandoc.write_text(f"#!/bin/sh\necho {version} >{tmp_path}/ran\n")
        pandoc.chmod(0o755)
        keys.append(key())
    assert (len(set(keys)), keys[-1], (tmp_path / "ran").exists()) == (3, keys[-2], False)
