"""The benchmark: `make bench`. Prints each measure beside its target, as ratios from this one run.

To run some parts only, name them: `python -m tests.benchmarks great_game scaling`.
"""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from statutebook.installation import PACKAGE
from tests.benchmarks.documents import documents
from tests.benchmarks.great_games import agora, great_game, imports, scaling
from tests.benchmarks.mail import mail
from tests.benchmarks.many_games import caches, real_archive, ten_times

PARTS = {
    part.__name__: part
    for part in (real_archive, caches, great_game, agora, scaling, imports, documents, mail, ten_times)
}

if __name__ == "__main__":
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does on installing; an editable copy may never get it.
    print("| Measure | Result | Target | |\n| :-- | --: | --: | :-- |")
    for name in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as folder:
            PARTS[name](Path(folder))
