"""Where our own files are installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# An editable install has no copy inside the package, and uses the checkout's folder.
OVERRIDES = PACKAGE / "overrides" if (PACKAGE / "overrides").is_dir() else PACKAGE.parent.parent / "overrides"

BUNDLES = "assets/statutebook/bundles"
"""Where the bundled script and styles stand, in a site and under `OVERRIDES / "archive"`."""


def bundle(name: str) -> str:
    """The path in a site of a bundle such as "archive.js", whose real name has a digest of its contents."""
    (file,) = (OVERRIDES / "archive" / BUNDLES).glob(name.replace(".", "-*."))
    return f"{BUNDLES}/{file.name}"
