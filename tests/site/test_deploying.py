"""Publishing to a branch, with MkDocs and with mike."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import command, contents, run

CONFIG = """\
site_name: Ours
site_url: https://example.org/a/
theme: material
use_directory_urls: false
plugins: [statutebook]
"""


def git(*arguments):
    subprocess.run(["git", *arguments], check=True, capture_output=True)


@pytest.fixture
def deployed(project):
    """Makes the project a repository, and gives a function for what its remote's gh-pages holds."""
    (project / "mkdocs.yml").write_text(CONFIG)
    git("init", "--bare", "remote.git")
    git("init")
    git("config", "user.name", "Clerk")
    git("config", "user.email", "clerk@example.org")
    git("remote", "add", "origin", "remote.git")
    git("commit", "--allow-empty", "-m", "Start")

    def files():
        git("clone", "--branch", "gh-pages", "remote.git", "deployed")
        found = contents(project / "deployed").items()
        return {name: each for name, each in found if not name.startswith((".git/", ".nojekyll"))}

    return files


def test_mkdocs_build_and_gh_deploy_give_the_same_site_as_our_command(project, deployed):
    assert run("build", "-o", "ours").exit_code == 0
    assert command("gh-deploy", cwd=project, module="mkdocs").returncode == 0
    assert deployed() == contents(project / "site") == contents(project / "ours")


def test_mike_publishes_each_version_whole_with_its_own_canonical_links(project, deployed):
    scripts = Path(sys.executable).parent
    environment = os.environ | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    for version in ("1.0", "2.0"):
        subprocess.run([scripts / "mike", "deploy", "--push", version], check=True, env=environment)
    files = deployed()
    for version in ("1.0", "2.0"):
        page = f"{version}/games/lighthouse/floor.html"
        assert f'rel="canonical" href="https://example.org/a/{page}"' in files[page].decode()
        assert f"https://example.org/a/{page}" in files[f"{version}/sitemap.xml"].decode()
        assert f"{version}/games/lighthouse/game.json" in files
