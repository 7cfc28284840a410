import signal
import subprocess
import sys
import time

import pytest

from statutebook.site.hosting import exceeded_limits, sitemaps
from statutebook.site.output import Output, OutputFile
from tests.support import REAL_GAMES, broken_links, contents, disk_full_at, page_text, run, write_game


def leftovers(folder):
    return [path.name for path in folder.glob(".site*")]


@pytest.mark.parametrize(
    "output", ["archive", ".", "archive/lighthouse", "archive/lighthouse/game.yml", "notes"]
)
def test_an_output_folder_with_anything_of_the_users_is_refused(project, output):
    (project / "notes").mkdir()
    (project / "notes" / ".plans").write_text("mine")
    before = contents(project)
    result = run("build", "-o", output)
    assert (result.exit_code, contents(project)) == (2, before)
    assert "output" in result.stderr


def test_a_file_added_to_a_built_site_stops_the_next_build(project):
    assert run("build").exit_code == 0
    (project / "site/games/mine.txt").write_text("mine")
    result = run("build")
    assert result.exit_code == 2
    assert "did not make games/mine.txt" in result.stderr


def test_inputs_are_never_written_to_and_a_site_inside_the_archive_is_not_more_games(project, monkeypatch):
    monkeypatch.chdir(project / "archive")
    before = contents(project / "archive")
    assert run("build").exit_code == 0
    assert "Built 11 games" in run("build", "-o", "../elsewhere").stdout
    assert {
        name: each for name, each in contents(project / "archive").items() if not name.startswith("site/")
    } == before


def test_bad_games_fail_the_build_together_and_leave_the_site_whole(project):
    run("build")
    before = contents(project / "site")
    for name in ("bad", "worse"):
        write_game(project / "archive" / name, "- type: nope")
    result = run("build")
    assert (result.exit_code, contents(project / "site"), leftovers(project)) == (2, before, [])
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == [
        "archive/bad/events.yml",
        "archive/worse/events.yml",
    ]


def test_keep_going_publishes_the_rest_and_still_fails(project):
    write_game(project / "archive/bad", "- type: nope")
    results = [run("build", "--keep-going") for _ in range(2)]
    assert [(each.exit_code, each.stdout.partition(",")[0]) for each in results] == [
        (2, "Built 11 games (11 rendered anew)"),
        (2, "Built 11 games (0 rendered anew)"),
    ]
    assert "could not be read" in page_text(project / "site/games/bad/index.html")
    assert "Could not be read" in page_text(project / "site/games/index.html")
    assert (project / "site/games/lighthouse/floor.html").exists()
    assert broken_links(project / "site") == []


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_the_previous_site_whole(shared, project, stop):
    run("build")
    before = contents(project / "site")
    line = [sys.executable, "-m", "statutebook", "build", REAL_GAMES, "--cache-dir", "cache"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as build:
        while not list(project.glob("cache/*game-*")) and build.poll() is None:
            time.sleep(0.02)
        build.send_signal(stop)
        # The pipe closes only when the workers have ended too.
        assert "Traceback" not in build.communicate(timeout=60)[1]
    assert build.returncode != 0
    assert contents(project / "site") == before
    assert run("build", "--keep-going").exit_code == 0
    assert leftovers(project) == []


def test_a_site_set_aside_at_the_moment_of_a_kill_comes_back(project):
    run("build")
    before = contents(project / "site")
    (project / "site").rename(project / ".site.statutebook-previous")
    Output(project / "site", "site", []).close()
    assert contents(project / "site") == before


def test_odd_folder_and_player_names(here):
    players = ["a/b", "A/B", "../..", "Zoë", "小雨", "index"]
    for name in ("Our game #1", "our game #1", "Écluse", "index", "規則"):
        write_game(
            here / "archive" / name,
            [
                {
                    "type": "start",
                    "players": players,
                    "rules": [{"number": "../x", "text": "A"}, {"number": "..\\X", "text": "B"}],
                }
            ],
        )
    assert run("build").exit_code == 0
    paths = [str(path).casefold() for path in (here / "site").rglob("*")]
    assert len(set(paths)) == len(paths)
    assert len(list((here / "site/players").iterdir())) == len(players) + 1
    assert sorted(path.name for path in here.iterdir()) == ["archive", "site"]
    assert broken_links(here / "site") == []


@pytest.mark.parametrize(
    ("sizes", "hosts"),
    [
        ([1000] * 20_000, []),
        ([1000] * 20_001, ["Cloudflare"]),
        ([10**6] * 1001, ["GitHub"]),
        ([26 * 2**20], ["Cloudflare"]),
    ],
)
def test_warnings_past_a_hosts_limits(sizes, hosts):
    assert [
        host for warning in exceeded_limits(sizes) for host in ("GitHub", "Cloudflare") if host in warning
    ] == hosts


def test_a_sitemap_past_fifty_thousand_addresses_becomes_an_index():
    files = dict(sitemaps("<loc>own</loc>", "https://example.org/", [f"page-{n}" for n in range(50_000)]))
    assert [files[name].count(b"<loc>") for name in ("sitemap-1.xml", "sitemap-2.xml", "sitemap.xml")] == [
        50_000,
        1,
        2,
    ]


def test_an_export_does_not_replace_a_site(project):
    run("build")
    before = contents(project / "site")
    assert (run("export", "csv", "-o", "site").exit_code, contents(project / "site")) == (2, before)


def test_a_cache_that_cannot_be_written_only_warns(project):
    (project / "file").touch()
    result = run("build", "--cache-dir", "file/cache")
    assert (result.exit_code, broken_links(project / "site")) == (0, [])
    assert "the cache cannot be written" in result.stderr


def test_a_second_build_into_one_folder_waits_for_the_first(project):
    first = Output(project / "site", "site", [])
    line = [sys.executable, "-m", "statutebook", "build"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as second:
        assert "waiting for another build" in second.stderr.readline()
        with first.replacing():
            first.write([OutputFile.of("first.txt", b"whole")])
            assert contents(first.draft)["first.txt"] == b"whole"
    assert (second.returncode, broken_links(project / "site"), leftovers(project)) == (0, [], [])


@pytest.mark.parametrize("module", ["statutebook", "mkdocs"])
def test_a_disk_that_fills_up_gives_a_message_and_leaves_the_site(project, module):
    (project / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [statutebook]\n")
    run("build")
    before = contents(project / "site")
    write_game(project / "archive/large", [{"type": "note", "text": "x" * 900_000}] * 3)
    line = [sys.executable, "-m", module, "build"]
    result = subprocess.run(
        line, capture_output=True, text=True, preexec_fn=disk_full_at(2 * 10**6), check=False
    )
    assert result.returncode == {"statutebook": 2, "mkdocs": 1}[module]
    assert ("site: File too large" in result.stderr, "Traceback" in result.stderr) == (True, False)
    assert (contents(project / "site"), leftovers(project)) == (before, [])


def test_a_failed_audit_is_said_in_one_line_and_stops_not_even_a_strict_build(project):
    (project / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [statutebook]\nstrict: true")
    votes = "- {type: motion, by: A}\n- {type: result, votes: {A: no}, ayes: 5, outcome: carried}"
    write_game(project / "archive/forged", votes)
    for opening in ("Built ", "Nothing has changed"):
        result = run("build")
        assert (result.exit_code, result.stdout.startswith(opening)) == (0, True)
        assert result.stdout.splitlines()[1:] == [
            "The audit fails for 'forged': `statutebook audit` says why."
        ]


@pytest.mark.parametrize("line", ["build", "export markdown", "export csv"])
def test_a_file_that_is_not_read_is_named_every_time_and_beside_a_failure(here, line):
    game = write_game(here / "archive/g", "- {type: note, text: A}")
    (game / "observation.md").write_text("Lively.")
    results = [run(*line.split(), "-o", "out") for _ in range(2)]
    write_game(here / "archive/bad", "- type: nope")
    results.append(run(*line.split(), "-o", "out"))
    assert [(each.exit_code, each.stderr.count("observation.md")) for each in results] == [
        (0, 1),
        (0, 1),
        (2, 1),
    ]
