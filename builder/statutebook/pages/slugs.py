"""File names for users' labels: safe, and distinct even where letter case is ignored."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

LONGEST = 60
_UNSAFE = re.compile(r"[^\w.-]+")
_RESERVED = re.compile(r"(index|readme|con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.(html|md)", re.IGNORECASE)


def unique_slugs(labels: Iterable[str]) -> list[str]:
    """Each label as it is, where that is safe. Of labels that collide, the first keeps the plain name."""
    labels = list(labels)
    plain = [_safe(label) for label in labels]
    slugs = list(plain)
    taken: set[str] = set()
    wanted = set(map(_folded, plain))
    for index in sorted(range(len(labels)), key=lambda index: plain[index] != labels[index]):
        number = 1
        while _folded(slugs[index]) in taken or (number > 1 and _folded(slugs[index]) in wanted):
            number += 1
            slugs[index] = f"{plain[index]}_{number}"
        taken.add(_folded(slugs[index]))
    return slugs


def next_slug(label: str, taken: set[str]) -> str:
    """For labels that come one by one, whose slugs must not depend on later ones. It adds to those `taken`."""
    plain = _safe(label)
    slugs = chain([plain], (f"{plain}--{number}" for number in count(2)))
    slug = next(each for each in slugs if _folded(each) not in taken)
    taken.add(_folded(slug))
    return slug


def name_slug(name: str) -> str:
    """For a player or model. It depends on the name alone, so no other game can change a page's address."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters))[:LONGEST]
    if slug and name == slug.replace("-", " ").title() and not _RESERVED.fullmatch(slug):
        return slug
    return f"{slug}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _safe(label: str) -> str:
    slug = _UNSAFE.sub("-", unicodedata.normalize("NFC", label))[:LONGEST].strip(".-") or "_"
    return f"_{slug}_" if _RESERVED.fullmatch(slug) else slug


def _folded(slug: str) -> str:
    return unicodedata.normalize("NFKC", slug).casefold()
