"""Debian's MediaWiki, on loopback and with a database of its own."""

import json
import os
import socket
import sqlite3
import subprocess
import time
import urllib.request
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlencode

HOME = Path("/usr/share/mediawiki")
PASSWORD = "only for this test"
SETTINGS = """
$wgGroupPermissions['sysop']['deleterevision'] = true;
$wgRateLimits = [];
$wgRevisionCacheExpiry = 0;
$wgNamespacesWithSubpages[NS_MAIN] = true;
$wgJobRunRate = 0;
$wgPingback = false;
$wgCacheDirectory = __DIR__ . '/cache';
$wgAPIMaxResultSize = 4000;
$wgHooks['ApiMaxLagInfo'][] = function ( &$info ) {
    if ( @unlink( __DIR__ . '/lagging' ) ) { $info['lag'] = 9; }
};
if ( file_exists( __DIR__ . '/extra.php' ) ) { eval( file_get_contents( __DIR__ . '/extra.php' ) ); }
if ( PHP_SAPI !== 'cli' && $_SERVER['REQUEST_METHOD'] === 'GET' ) {
    $line = json_encode( [ $_SERVER['HTTP_USER_AGENT'], $_SERVER['QUERY_STRING'] ?? '' ] );
    file_put_contents( __DIR__ . '/requests', "$line\\n", FILE_APPEND );
}
"""


class Wiki:
    def __init__(self, folder, port):
        self.folder, self.server = folder, f"http://127.0.0.1:{port}"
        self.api = f"{self.server}/api.php"
        self.environment = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}
        self.tokens = {None: "+\\"}
        self.sessions = {
            name: urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
            for name in ("Clerk", "Rogue", None)
        }

    def maintain(self, script, *arguments):
        command = ["php", HOME / "maintenance" / script, *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def post(self, user="Clerk", /, **fields):
        with self.sessions[user].open(self.api, urlencode(fields | {"format": "json"}).encode()) as response:
            answer = json.load(response)
        assert "error" not in answer, answer
        return answer

    def log_in(self, user):
        token = self.post(user, action="query", meta="tokens", type="login")["query"]["tokens"]["logintoken"]
        self.post(user, action="login", lgname=user, lgpassword=PASSWORD, lgtoken=token)
        self.tokens[user] = self.post(user, action="query", meta="tokens")["query"]["tokens"]["csrftoken"]

    def edit(self, title, user="Clerk", **fields):
        """A user of None is known only by an IP address."""
        return self.post(user, action="edit", title=title, token=self.tokens[user], **fields)["edit"][
            "newrevid"
        ]

    def hide(self, revision, what):
        self.post(
            action="revisiondelete", type="revision", ids=revision, hide=what, token=self.tokens["Clerk"]
        )

    def roll_back(self, title, editor):
        token = self.post(action="query", meta="tokens", type="rollback")["query"]["tokens"]["rollbacktoken"]
        self.post(action="rollback", title=title, user=editor, token=token)

    def export(self, path, *titles, **options):
        """Saves what the form at Special:Export gives."""
        fields = urlencode({"title": "Special:Export", "pages": "\n".join(titles)} | options).encode()
        with urllib.request.urlopen(f"{self.server}/index.php", fields) as response:
            path.write_bytes(response.read())
        return path

    def alter(self, statement, *values):
        """Changes the database as damage or a maintenance script would."""
        with closing(sqlite3.connect(self.folder / "my_wiki.sqlite")) as database, database:
            assert database.execute(statement, values).rowcount

    @contextmanager
    def configured(self, settings):
        (path := self.folder / "extra.php").write_text(settings)
        try:
            yield
        finally:
            path.unlink()

    def requests(self):
        """The user agent and the parameters of each GET since this was last asked."""
        log = self.folder / "requests"
        lines = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return [(agent, parse_qs(query)) for agent, query in map(json.loads, lines)]


@contextmanager
def running_wiki(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    wiki = Wiki(folder, port)
    options = {
        "dbtype": "sqlite",
        "dbpath": folder,
        "confpath": folder,
        "server": wiki.server,
        "pass": PASSWORD,
    }
    wiki.maintain(
        "install.php",
        *(f"--{name}={value}" for name, value in options.items()),
        "--scriptpath",
        "",
        "Tea Wiki",
        "Clerk",
    )
    with (folder / "LocalSettings.php").open("a") as settings:
        settings.write(SETTINGS)
    wiki.maintain("createAndPromote.php", "Rogue", PASSWORD)
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", HOME]
    with subprocess.Popen(
        command, env=wiki.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            wiki.log_in("Clerk")
            wiki.log_in("Rogue")
            yield wiki
        finally:
            server.terminate()
