"""The rules, the scores and any other file, at each revision of a repository."""

import re
from collections.abc import Iterator
from dataclasses import replace

from statutebook.documents.model import Unreadable
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Settings
from statutebook.importers.sources.git.discovery import find_rules
from statutebook.importers.sources.git.includes import whole_revisions
from statutebook.importers.sources.git.landings import StatedMerges
from statutebook.importers.sources.git.lines import editions, main_line
from statutebook.importers.sources.git.repository import Commit, Repository
from statutebook.importers.sources.git.timeline import Timeline, matching
from statutebook.importers.sources.git.tracking import Track, follow, without_front_pages
from statutebook.importers.sources.revision import Revision, Snapshot, Source
from statutebook.problems import quoted, suggest
from statutebook.rulebooks.rulebook import Rules

_FORGE = re.compile(
    r"https://(?:(?:github|gitlab|gitea|forgejo)\.[\w.-]+|codeberg\.org|git\.sr\.ht|(bitbucket\.org))/"
)


class GitSource(Source):
    is_rulebook = False

    def __init__(
        self, repository: Repository, settings: Settings, merges: StatedMerges | None = None
    ) -> None:
        super().__init__(repository.place)
        self.repository, self.options = repository, settings.options
        self.address = repository.address()
        self.has_drafts = not self.options.tags
        line, sides = (
            (editions(repository, self.options.tags), {})
            if self.options.tags
            else main_line(repository, merges or {})
        )
        settings.people.current = repository.current_names()
        self._timeline = Timeline(repository, [self._linked(commit) for commit in line])
        self._sides = {merge: [self._linked(commit) for commit in side] for merge, side in sides.items()}
        self.revisions = [
            each for commit in self._timeline.commits for each in (*self._sides.get(commit.id, ()), commit)
        ]
        if not (rules := self.options.rules):
            rules = self.found["rules"] = find_rules(self, self._timeline, settings)
        self._law = follow(self._timeline, self._matching(rules, "--rules"))
        self.learn_formats({file for files in self._law.revisions.values() for file in files.items()})
        self.snapshots = list(self._snapshots(self._scoreboard(self.options.scores)))
        self.credit = f"The players of {self.address}" if self.address else None
        history = "tagged editions in the git history" if self.options.tags else "git history"
        self.coverage = (
            f"Imported from the {history} of the rules, which shows no votes, debate or defeated proposals."
        )

    def read(self, content_id: str) -> bytes:
        return self.repository.read(content_id)

    def versions(self, path: str) -> list[tuple[Revision, str | None]]:
        if path not in self._timeline.paths:
            return []
        revisions = follow(self._timeline, {path}).revisions.items()
        return [(self._timeline.commits[at], next(iter(files.values()), None)) for at, files in revisions]

    def latest(self, path: str) -> bytes | None:
        changes = self._timeline.paths.get(path)
        return self.read(blob) if changes and (blob := changes[-1][1]) else None

    def rules_at(self, commit: str) -> Rules:
        """At any commit, such as the head of a pull request. Raises Unreadable."""
        tree = self.repository.tree(commit)
        glob = self.options.rules or self.found["rules"]
        for paths, _ in self._law.places:
            is_one_document = len(paths) == 1
            files = {path: blob for path, blob in tree.items() if path in paths}
            if files and not is_one_document:
                files |= {path: tree[path] for path in without_front_pages(matching(tree, glob))}
            files = self.wholes(files, tree.get)[0]
            reader = RulebookReader(self.options, self.is_rulebook)
            if files and (book := reader.read(self, files, is_one_document, {})) and not reader.faults:
                return book.rules
        raise Unreadable("has no rules that can be read")

    def _linked(self, commit: Commit) -> Commit:
        if self.options.link:
            return replace(commit, link=self.options.link.replace("{id}", commit.id))
        if not (forge := _FORGE.match(self.address or "")):
            return commit
        return replace(commit, link=f"{self.address}/{'commits' if forge[1] else 'commit'}/{commit.id}")

    def _scoreboard(self, pattern: str | None) -> Track:
        board = follow(self._timeline, self._matching(pattern, "--scores")) if pattern else Track()
        if any(len(files) > 1 for files in board.revisions.values()):
            raise self.refuse(f"{quoted(pattern)} matches several files", "give --scores one file")
        return board

    def _snapshots(self, board: Track) -> Iterator[Snapshot]:
        law = dict(whole_revisions(self._law, self._timeline, self))
        for index in sorted(law.keys() | board.revisions.keys()):
            commit, rules = self._timeline.commits[index], law.get(index)
            # A document that is put together from several files is read only where they meet, on the main line.
            is_assembled = rules != self._law.revisions.get(index)
            is_one_document = len(rules) == 1 if rules and is_assembled else self._law.is_one_document(index)
            sides = self._sides.get(commit.id, ()) if index in law and not is_assembled else ()
            paths = self._law.paths_at(index) if sides else set()
            for side in sides:
                if touched := side.changes.keys() & paths:
                    files = {path: blob for path in touched if (blob := side.changes[path])}
                    base = {path: side.replaced[path] for path in touched & side.replaced.keys()}
                    yield Snapshot(side, files, None, is_one_document, base)
            yield Snapshot(commit, rules, board.revisions.get(index), is_one_document)

    def _matching(self, pattern: str, option: str) -> set[str]:
        timeline = self._timeline
        if paths := {
            path
            for path in matching(timeline.paths, pattern)
            if any(blob for _, blob in timeline.paths[path])
        }:
            return paths
        present = timeline.at(timeline.paths, timeline.last)
        mend = suggest(
            pattern, present, "give a path from the top of the repository, as 'git ls-files' shows it"
        )
        raise self.refuse(f"{option} {quoted(pattern)} matches no committed file", mend)
