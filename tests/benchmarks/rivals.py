"""Other generators, each set up as the manual says to build our Markdown export.

Each returns its command, or None if it is missing.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

_MANUAL = (ROOT / "docs" / "exports.md").read_text(encoding="utf-8")
_SETUP = dict(re.findall(r'^```\w+ title="(.*?)"\n(.*?)^```', _MANUAL, re.MULTILINE | re.DOTALL))
_HUGO_LINKS = "layouts/_default/_markup/render-link.html"
_HUGO_PAGE = "<!doctype html><html><head><title>{{ .Title }}</title></head><body>{{ .Content }}</body></html>"


def _program(name):
    return shutil.which(name, path=str(Path(sys.executable).parent)) or shutil.which(name)


def version(name):
    command = [_program(name), "version" if name == "hugo" else "--version"]
    return re.search(r"\d+(\.\d+)+", subprocess.check_output(command, text=True))[0]


def _mkdocs_project(export, folder):
    shutil.copytree(export, folder / "pages")
    (folder / "mkdocs.yml").write_text(_SETUP["mkdocs.yml"])


def mkdocs(export, folder):
    _mkdocs_project(export, folder)
    return [sys.executable, "-m", "mkdocs", "build", "--quiet"]


def zensical(export, folder):
    _mkdocs_project(export, folder)
    return (program := _program("zensical")) and [program, "build"]


def hugo(export, folder):
    shutil.copytree(export, folder / "content")
    # To Hugo an index.md makes its folder one page, and would hide the pages beside it.
    for index in list((folder / "content").rglob("index.md")):
        index.rename(index.with_name("_index.md"))
    (folder / _HUGO_LINKS).parent.mkdir(parents=True)
    (folder / _HUGO_LINKS).write_text(_SETUP[_HUGO_LINKS])
    for layout in ("single", "list"):
        (folder / "layouts" / "_default" / f"{layout}.html").write_text(_HUGO_PAGE)
    (folder / "config.toml").write_text(_SETUP["config.toml"])
    return (program := _program("hugo")) and [program, "--quiet", "--destination", "site"]


def bare_hugo(export, folder):
    """The least that Hugo can do: without the hook, links to .md files lead nowhere."""
    command = hugo(export, folder)
    (folder / _HUGO_LINKS).unlink()
    return command
