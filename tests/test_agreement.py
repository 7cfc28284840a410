"""A fact that is shown in several places is the same in all: pages, search results, feeds, tables and game.json."""

import csv
import datetime
import json
import re
import shutil
from collections import Counter
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.events.values import long_date
from statutebook.pages.addresses import Addresses, player_path
from statutebook.pages.game.context import GameContext
from statutebook.search.documents import search_batches
from tests.importers.agora import test_floor as agora_floor
from tests.importers.agora import test_verdicts as agora_cases
from tests.importers.agora.files import ENACTED, RECENT, RULES, index, rule
from tests.importers.clones import HATS, Clone
from tests.importers.conftest import cloned  # noqa: F401
from tests.importers.records import FLOORS, GAMES, import_arguments
from tests.pages.support import TEMPLATES
from tests.support import EXAMPLES, REAL_GAMES, command, record_of, run, text_of

NO_VERDICT = {"set-aside": "set aside", "unjudged": "not judged", "unread": "verdict not read"}


class Built(NamedTuple):
    archive: Path
    site: Path
    tables: dict[str, list[dict[str, str]]]

    def games(self):
        return [row["game"] for row in self.tables["games"] if row["has_log"] == "1"]

    def rows(self, table, game):
        return [row for row in self.tables[table] if row["game"] == game]

    def page(self, game, name):
        return (self.site / "games" / game / name).read_text(encoding="utf-8")

    def pages(self, game, *patterns):
        paths = (path for each in patterns for path in sorted((self.site / "games" / game).glob(each)))
        return "".join(path.read_text(encoding="utf-8") for path in paths if path.is_file())

    def results(self, game, kind):
        """What search shows of each document of a kind."""
        context = GameContext(GameAnalysis(record_of(self.archive / game)), game, Addresses(), TEMPLATES)
        documents = (each for batch in search_batches(context) for each in batch.documents)
        return [each.shown for each in documents if each.kind == kind]


def invented_agora(folder, game):
    ruleset, assessor, cases = (Clone(folder / name, game) for name in ("ruleset", "assessor", "cases"))
    ruleset.commit(
        {f"{RULES}1": rule(HATS, ENACTED, id=1), f"{RULES}5": rule(HATS, ENACTED, RECENT)} | index(5)
    )
    assessor.commit(agora_floor.REPORTS)
    appealed = agora_cases.APPEALED.replace("Tea is hot.", "Rule 5 is as CFJ 77 says.")
    cases.commit({"77": agora_floor.CASE, "77a": agora_floor.APPEAL, "7": agora_floor.MAIL, "8": "Lost."})
    cases.commit({"5": appealed, "5a": agora_cases.appeal("OVERRULE/FALSE")})
    ruleset.record("--assessor", assessor.path, "--cases", cases.path, kind="agora")


@pytest.fixture(scope="module", params=["examples", "models", "imports"])
def built(request, cloned, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp(request.param)
    archive = {"examples": EXAMPLES, "models": REAL_GAMES}.get(request.param, folder / "archive")
    if request.param == "imports":
        for name in (name for name in GAMES if " " not in name):
            (archive / name).mkdir(parents=True)
            (archive / name / "game.yml").write_text(f"import: {FLOORS.get(name, {})}")
            result = run("import", *import_arguments(name, cloned, archive / name))
            assert result.exit_code == 0, result.output
        invented_agora(folder, archive / "agora")
        assert command("build", archive, "-o", "site", cwd=folder).returncode == 0
    else:
        site = request.getfixturevalue("real_site" if request.param == "models" else "example_site")
        (folder / "site").symlink_to(site)
    assert command("export", "csv", archive, "-o", "csv", cwd=folder).returncode == 0
    csv.field_size_limit(10**8)
    tables = {
        path.stem: [
            {column: cell.removeprefix("'") for column, cell in row.items()}
            for row in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines(keepends=True))
        ]
        for path in (folder / "csv").glob("*.csv")
    }
    yield Built(archive, folder / "site", tables)
    shutil.rmtree(folder)


def badges(html):
    return [unescape(each) for each in re.findall(r'class="badge (?:verdict-word|no-verdict)">(.*?)<', html)]


def test_verdicts(built):
    for game in (game for game in built.games() if built.rows("judgements", game)):
        rows = built.rows("judgements", game)
        stands = [row["verdict"] or NO_VERDICT.get(row["status"], "judged") for row in rows]
        results = built.results(game, "case")
        assert [each[3] for each in results] == stands
        assert [badges(built.page(game, each[1]))[0] for each in results] == stands
        assert Counter(badges(built.pages(game, "cases/index.html", "cases/list*.html"))) == Counter(stands)
        stored = json.loads(built.page(game, "game.json"))["judgements"]
        assert [each["verdict"] or "" for each in stored] == [row["verdict"] for row in rows]
        by_page = {each[1]: verdict for each, verdict in zip(results, stands, strict=True)}
        for mention in re.findall(
            r'<small><a href="../(cases/[^"?]*)"(.*?)</small>', built.pages(game, "rules/*", "turns/*")
        ):
            assert (badges(mention[1]) or ["judged"]) == [by_page[mention[0]]]
        for page, said in re.findall(
            r'href="([^"/]*)">[^<]*</a> <small>\((.*?)\)</', built.pages(game, "cases/*")
        ):
            assert unescape(said).removesuffix(" on appeal") == by_page[f"cases/{page}"]


def test_authors_and_dates(built):
    compared = 0
    for game in built.games():
        rows = {(row["rule"], row["entry"]): row for row in built.rows("rule_history", game)}
        stored = [
            each for rule in json.loads(built.page(game, "game.json"))["rules"] for each in rule["history"]
        ]
        assert [(each["by"] or "", "link_inferred" in each) for each in stored] == [
            (row["author"], row["link_inferred"] == "1") for row in rows.values()
        ]
        for name in {name for name, _ in rows}:
            page = built.page(game, f"rules/{name}.html")
            for entry, line in re.findall(r'(?s)id="v(\d+)">.*?<span class="meta">(.*?)</p>', page):
                row, said = rows[name, entry], text_of(line)
                credited = re.search(r"· (?:moved )?by (?!operation|judgement|its own)(.*?)(?: ·|$)", said)
                assert (credited[1] if credited else "") == row["author"], (game, name, entry)
                assert ('class="badge inferred"' in line) == (row["link_inferred"] == "1")
                day = row["date"] and long_date(datetime.date.fromisoformat(row["date"]))
                assert (row["date_note"] or day).casefold() in said.casefold(), (game, name, entry)
                compared += 1
        if (feed := built.site / "games" / game / "feed.xml").exists():
            for entry in ElementTree.parse(feed).iterfind("{*}entry"):
                if place := re.search(r"rules/(.*)\.html#v(\d+)", entry.find("{*}link").get("href")):
                    row = rows[unquote(place[1]), place[2]]
                    assert entry.findtext("{*}author/{*}name", "") == row["author"] * (
                        row["link_inferred"] == "0"
                    )
                    assert entry.findtext("{*}updated").startswith(row["date"])
    assert compared == len(built.tables["rule_history"])


def test_outcomes_and_tallies(built):
    compared = 0
    for game in built.games():
        rows = built.rows("motions", game)
        assert [each[4] for each in built.results(game, "motion")] == [row["status"] for row in rows]
        stored = json.loads(built.page(game, "game.json"))["motions"]
        assert [each["outcome"] for each in stored] == [row["outcome"] for row in rows]
        lists = built.pages(game, "floor*.html", "proposals/index.html", "proposals/list*.html")
        for number, status, cell in re.findall(r'data-motion="(\d+)" data-outcome="(.*?)"(.*?)</td>', lists):
            row, tally = (
                rows[int(number) - 1],
                re.search(r"([\d./]+)(?:–([\d./]+)| of )", text_of(f"<i{cell}")),
            )
            assert status == row["status"]
            assert [figure(each) for each in (tally.groups("") if tally else ("", ""))] == [
                figure(row[side]) for side in ("ayes", "nays")
            ]
            assert figure(row["ayes"]) == (stored[int(number) - 1]["tally"] or {}).get("ayes")
            compared += 1
    assert compared >= len(built.tables["motions"])


def figure(text):
    top, _, bottom = text.partition("/")
    return pytest.approx(float(top) / float(bottom or 1)) if text else None


def table_in(html, heading):
    table = next(each for each in re.findall(r"(?s)<table.*?</table>", html) if f">{heading}<" in each)
    header, *rows = (
        [text_of(cell) for cell in re.findall(r"(?s)<t[dh]\b.*?</t[dh]>", row)]
        for row in table.split("</tr>")[:-1]
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_counts(built):
    stats = (built.site / "stats.html").read_text(encoding="utf-8")
    statuses = Counter(row["status"] for row in built.tables["motions"])
    kinds = table_in(stats, "Moved")
    for column, count in (
        ("Moved", statuses.total()),
        ("Overturned", sum(row["outcome"] == "overturned" for row in built.tables["motions"])),
        ("Undone", statuses["undone"]),
        ("Defeated", statuses["defeated"]),
    ):
        assert sum(int(row[column].replace(",", "")) for row in kinds) == count

    appeals = [row["outcome"] for name in ("appeals", "judgement_appeals") for row in built.tables[name]]
    assert appeals
    assert f"Verdicts challenged: {len(appeals)}. Overturned: {appeals.count('overturned')}." in text_of(
        stats
    )
    listed = "".join(path.read_text(encoding="utf-8") for path in built.site.glob("appeals*.html"))
    assert listed.count("<tr><td") == len(appeals)

    ballots = Counter()
    for row in built.tables["players"]:
        ballots.update({(row["player"], choice): int(row[choice]) for choice in ("aye", "nay", "abstain")})
    for player in {player for player, _ in ballots}:
        stem = built.site / player_path(player)
        pages = "".join(
            path.read_text(encoding="utf-8")
            for each in (".html", "--*")
            for path in stem.parent.glob(stem.name + each)
        )
        for choice in ("aye", "nay", "abstain"):
            assert pages.count(f">{choice}</td>") == ballots[player, choice], player
