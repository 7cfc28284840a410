"""Packing the installed copy of Statutebook as a wheel, so that a workflow can install the very same code."""

import csv
import hashlib
import io
import zipfile
from base64 import urlsafe_b64encode
from importlib.metadata import distribution

from statutebook.installation import OVERRIDES, PACKAGE
from statutebook.site.stamps import walk

_INSTALLED = distribution("statutebook")
_NAME = f"statutebook-{_INSTALLED.version}"
_ABOUT = "Wheel-Version: 1.0\nGenerator: statutebook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
WHEEL_NAME = f"{_NAME}-py3-none-any.whl"


def own_wheel() -> bytes:
    """It holds no path and no time of this machine, so compiled files and the installer's notes stay out."""
    files = {
        path: (root / path.removeprefix(prefix)).read_bytes()
        for root, prefix in ((PACKAGE, "statutebook/"), (OVERRIDES, "statutebook/overrides/"))
        for path, _ in walk(root, prefix)
        if "/__pycache__/" not in path and "/." not in path
    }
    notes = f"{_NAME}.dist-info"
    for name in ("METADATA", "entry_points.txt"):
        files[f"{notes}/{name}"] = (_INSTALLED.read_text(name) or "").encode()
    files[f"{notes}/WHEEL"] = _ABOUT.encode()
    files = dict(sorted(files.items(), key=lambda file: (file[0].startswith(notes), file[0])))
    files[f"{notes}/RECORD"] = _record(files, f"{notes}/RECORD")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:
        for path, content in files.items():
            wheel.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _record(files: dict[str, bytes], own_path: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, content in files.items():
        checksum = urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([path, f"sha256={checksum}", len(content)])
    rows.writerow([own_path, "", ""])
    return text.getvalue().encode()
