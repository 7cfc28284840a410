"""The product as a stranger gets it: installed into a clean environment, and run outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, ROOT


def call(*line, cwd):
    result = subprocess.run(list(map(str, line)), cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr


def wheel(folder):
    call(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_address(folder):
    """A repository of the files as they are now, committed or not."""
    for name in ("builder", "overrides", "pyproject.toml", "README.md", ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    for arguments in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "A"],
    ):
        call("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_address])
def test_an_installed_copy_builds_the_examples(example_site, tmp_path, source):
    (tmp_path / "source").mkdir()
    call(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    call("env/bin/pip", "install", "--no-compile", source(tmp_path / "source"), cwd=tmp_path)
    call("env/bin/statutebook", "build", EXAMPLES, "--cache-dir", "cache", cwd=tmp_path)
    call("env/bin/statutebook", "init", "new", cwd=tmp_path)
    for pattern in ("assets/statutebook/**/*.*", "search-index/**/*.bin", "games/**/*.html"):
        installed, expected = (
            {path.relative_to(site) for path in site.glob(pattern)}
            for site in (tmp_path / "site", example_site)
        )
        assert installed == expected != set()
    assert 'class="masthead"' in (tmp_path / "site/games/lighthouse/index.html").read_text()
