import ast
from collections import Counter

from statutebook.installation import PACKAGE


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
