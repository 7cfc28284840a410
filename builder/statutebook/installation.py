"""Where our own files are installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# An editable install has no copy inside the package, and uses the checkout's folder.
OVERRIDES = PACKAGE / "overrides" if (PACKAGE / "overrides").is_dir() else PACKAGE.parent.parent / "overrides"
