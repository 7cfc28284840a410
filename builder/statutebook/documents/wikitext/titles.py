"""The titles of a wiki's pages, spelt as the wiki stores them."""

import html
import re
from functools import lru_cache

_SUBJECTS = ("User", "Project", "File", "MediaWiki", "Template", "Help", "Category", "Module")
_NAMESPACES = {
    name.lower(): name
    for name in (*_SUBJECTS, *(f"{name} talk" for name in _SUBJECTS), "Talk", "Special", "Media")
} | {"image": "File"}
# A template that is missing stops no import, so it must be told from other pages in other languages too.
_NAMESPACES |= dict.fromkeys(
    ("vorlage", "modèle", "plantilla", "predefinição", "sjabloon", "szablon", "mall", "шаблон", "模板"),
    "Template",
)
_ILLEGAL = re.compile(r"[<>\[\]{}|\x00-\x1f\U000f0000-\U0010ffff]")
_LONGEST = 255
# Each language has its own word for a redirect, which is written in capitals.
_REDIRECT = re.compile(r"\s*#(?P<word>[^\W\d]+)\s*:?\s*\[\[(?P<target>[^\[\]|\n]+)[^\[\]\n]*\]\]")


@lru_cache(maxsize=4096)
def full_title(name: str, namespace: str = "") -> str | None:
    """`namespace` applies unless the name gives its own. Returns None if no page can have such a name."""
    name = re.sub(r"[\u200e\u200f\u202a-\u202e]", "", html.unescape(name) if ";" in name else name)
    name = re.sub(r"[^\S\n]+", " ", name.partition("#")[0].replace("_", " ")).strip()
    if name.startswith(":"):
        namespace, name = "", name[1:].lstrip()
    stated, name = split_title(name)
    if not name or name.startswith(":") or len(name) > _LONGEST or _ILLEGAL.search(name):
        return None
    # A letter such as ß has no capital of its own, and stays as it is.
    name = name[0].upper() + name[1:] if len(name[0].upper()) == 1 else name
    return f"{stated or namespace}:{name}" if stated or namespace else name


def split_title(title: str) -> tuple[str, str]:
    """Returns the namespace, which is empty unless it is one that every wiki has, and the name within it."""
    prefix, colon, rest = title.partition(":")
    namespace = _NAMESPACES.get(prefix.strip().lower()) if colon else None
    return (namespace, rest.lstrip()) if namespace else ("", title)


def subpage(name: str, title: str) -> str | None:
    """Returns what a name such as "/Core" or "../Fees" means on the page `title`, or None for any other name."""
    if name.startswith("/"):
        return f"{title}/{name[1:].strip()}".rstrip("/")
    steps = re.match(r"(?:\.\./)*", name)
    count = len(steps[0]) // 3 if steps else 0
    if not 0 < count <= title.count("/"):
        return None
    return "/".join([*title.split("/")[:-count], name[3 * count :].strip()]).rstrip("/")


def redirect_target(source: str) -> str | None:
    found = _REDIRECT.match(source)
    if found and (
        found["word"].lower() == "redirect" or (found["word"].isupper() and len(found["word"]) > 7)
    ):
        return full_title(found["target"])
    return None
