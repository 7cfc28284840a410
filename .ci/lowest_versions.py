"""Prints a pip constraint that pins each dependency in pyproject.toml to the lowest version allowed."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for dependency in project["dependencies"]:
    lowest = re.match(r"([\w.-]+)[^;]*?[>~=]=\s*([\w.]+)", dependency)
    if lowest is None:
        raise SystemExit(f"pyproject.toml: {dependency!r} names no lowest version, give it one with >=")
    print(f"{lowest[1]}=={lowest[2]}")
