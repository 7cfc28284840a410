"""A stand-in for GitHub Actions, which runs a workflow's own shell steps in an empty environment."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import yaml

SITE_ADDRESS = "https://club.example.org/nomic"
_TOKEN = re.compile(r"'[^']*'|[\w.-]+")
_TO_REACH_PACKAGES = re.compile(r"(?i)PIP_.*|SSL_CERT_.*|REQUESTS_CA_BUNDLE|(https?|no)_proxy")


class Runner:
    """Each run has a new home and a new clone. Only the cache and, to save time, Python's packages are kept."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        subprocess.run([sys.executable, "-m", "venv", folder / "python"], check=True)

    def run(self, origin, workflow, context):
        """Returns whether the job passed. `site` is then the folder that it deployed, or None."""
        self.home = Path(mkdtemp(dir=self.folder))
        self.origin, self.work, self.site, self.log, self.has_failed = (
            origin,
            self.home / "work",
            None,
            "",
            False,
        )
        self.context = {"github.token": "job-token", "steps.pages.outputs.base_url": SITE_ADDRESS} | context
        text = subprocess.check_output(["git", "show", f"HEAD:.github/workflows/{workflow}"], cwd=origin)
        (job,) = yaml.safe_load(text)["jobs"].values()
        self.variables = {
            name: value for name, value in os.environ.items() if _TO_REACH_PACKAGES.fullmatch(name)
        }
        self.variables |= {
            "HOME": str(self.home),
            "PATH": os.pathsep.join(
                [str(self.folder / "python/bin"), str(Path(shutil.which("git")).parent), os.defpath]
            ),
            "GITHUB_SERVER_URL": context.get("github.server_url", ""),
            "PIP_COMPILE": "false",
            **self._filled(job),
        }
        self.context |= {f"env.{name}": value for name, value in self.variables.items()}
        for step in job["steps"]:
            condition = step.get("if", "1")
            if self._value(condition) and ("always()" in condition or not self.has_failed):
                passed = self._shell(step) if "run" in step else self._action(step)
                self.context[f"steps.{step.get('id')}.outcome"] = "success" if passed else "failure"
                self.has_failed |= not (passed or step.get("continue-on-error"))
        return not self.has_failed

    def _value(self, expression):
        def as_python(word):
            is_literal = word[0].startswith("'") or word[0].isdigit()
            return word[0] if is_literal else repr(self.context.get(word[0], ""))

        python = _TOKEN.sub(as_python, expression.replace("always()", "1"))
        return eval(python.replace("&&", " and ").replace("||", " or "))

    def _filled(self, part):
        def text(match):
            value = self._value(match[1].strip())
            return str(value).lower() if isinstance(value, bool) else value

        return {name: re.sub(r"\$\{\{(.*?)\}\}", text, value) for name, value in part.get("env", {}).items()}

    def _shell(self, step):
        line, variables = ["bash", "-e", "-c", step["run"]], self.variables | self._filled(step)
        done = subprocess.run(line, cwd=self.work, env=variables, capture_output=True, text=True, check=False)
        self.log += done.stdout + done.stderr
        return done.returncode == 0

    def _action(self, step):
        settings = step.get("with", {})
        path = self.work / settings.get("path", "").replace("~", str(self.home))
        match step["uses"].partition("@")[0]:
            case "actions/checkout":
                depth = ["--depth=1"] * settings.get("fetch-depth", 1)
                subprocess.run(
                    ["git", "clone", "--quiet", *depth, self.origin.as_uri(), self.work], check=True
                )
            case "actions/cache/restore" if self.cache.exists():
                shutil.copytree(self.cache, path)
            case "actions/cache/save":
                shutil.copytree(path, self.cache, dirs_exist_ok=True)
            case "actions/upload-pages-artifact":
                self.artifact = path
            case "actions/deploy-pages":
                self.site = self.artifact
        return True
