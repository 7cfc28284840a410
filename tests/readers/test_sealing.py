import zlib

from tests.support import contents, page_text, run, write_game

LOG = """
    - {type: start, players: [A, B]}
    # The real price is the zebra.
    - {type: deal, id: 1, parties: [A, B], terms: The walrus changes hands.}
    - {type: deal, id: 2, parties: [A, B], terms: The heron is free and the axolotl is not.}
    - {type: deal, id: 3, parties: [A, B], terms: The otter is shared.}
    - {type: deal, id: 4, parties: [A, B], terms: The badger is public., sealed: no}
    - {type: disclose, deal: 2, terms: The heron is free.}
    - {type: disclose, deal: 3}
"""


def everything_in(*folders):
    files = {name: content for folder in folders for name, content in contents(folder).items()}
    return b"".join(
        zlib.decompress(content) if name.endswith(".bin") else content for name, content in files.items()
    )


def test_undisclosed_terms_appear_nowhere(publish, here):
    game = publish(LOG)
    for form, out in (("markdown", "out/md"), ("csv", "out/csv"), ("sqlite", "out/db.sqlite")):
        assert run("export", form, "-o", out).exit_code == 0
    assert run("build", "-o", "out/site", "--cache-dir", "out/cache").exit_code == 0
    published = everything_in(here / "site", here / "out")
    assert [word for word in (b"zebra", b"walrus", b"axolotl") if word in published] == []
    pages = " ".join(map(page_text, (game / "turns").iterdir()))
    assert all(
        terms in pages for terms in ("The heron is free.", "The otter is shared.", "The badger is public.")
    )
    assert run("audit", game / "events.jsonl").exit_code == 0


def test_the_page_of_a_bad_game_quotes_nothing_from_it(here):
    write_game(
        here / "archive" / "g", "- {type: deal, id: 1, parties: [A], sealed: the walrus, date: the walrus}"
    )
    assert run("build", "--keep-going").exit_code == 2
    assert b"walrus" not in everything_in(here / "site")


def test_a_deal_that_is_commented_out_is_not_published(publish, here):
    publish("- {type: note, text: Hello}\n# - {type: deal, id: 1, parties: A, terms: The walrus.}\n")
    assert b"walrus" not in everything_in(here / "site")
