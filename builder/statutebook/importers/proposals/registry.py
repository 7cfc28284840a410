"""The sources of proposals that are installed, and which of them reads what."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import PurePosixPath

from statutebook import events as ev
from statutebook.importers.proposals.combining import combined
from statutebook.importers.proposals.counting import settle_votes
from statutebook.importers.proposals.docket import UNPUBLISHED, Docket
from statutebook.importers.proposals.files import KeptFile, kept_files, public_name
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.source import Context, ProposalSource, Wanted
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.plugins import failure_of
from statutebook.text.order import natural_key

ENTRY_POINTS = "statutebook.proposal_sources"
_FORMATS = "CSV, a workbook, JSON, YAML, text, a document or an mbox"


@cache
def installed_sources() -> dict[str, type[ProposalSource]]:
    """Returns them by name, the least general first."""
    found = {}
    for entry_point in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
        try:
            found[entry_point.name] = entry_point.load()
            if not issubclass(found[entry_point.name], ProposalSource):
                raise TypeError("it is not a subclass of statutebook.ProposalSource")
        except (Exception, SystemExit) as error:
            what = (
                f"the source of proposals {quoted(entry_point.name)} cannot be loaded ({failure_of(error)})"
            )
            raise BadInput(Problem(entry_point.value, None, what, "mend it or uninstall it")) from None
    return dict(sorted(found.items(), key=lambda each: each[1].generality))


def read_floor(context: Context) -> Docket:
    """Where sources disagree, the one that the user named first stands."""
    options = context.settings.options
    dockets = [
        *(each for pattern in options.proposals for each in _dockets_in(pattern, "proposals", context)),
        *(each for pattern in options.judgements for each in _dockets_in(pattern, "judgements", context)),
    ]
    for name, kind in installed_sources().items():
        if (source := kind(context)).is_wanted():
            dockets.append(_docket(name, source, name))
    docket = combined(dockets)
    for proposal in (each for each in docket.proposals if each.is_hearsay):
        docket.named.setdefault(number_key(proposal.id), proposal.motion.source or "")
    docket.proposals = [each for each in docket.proposals if not each.is_hearsay]
    settle_votes(docket)
    if not docket.has_outcomes:
        docket.notice(
            "Proposals with no outcome on record",
            ", ".join(each.id for each in docket.proposals if not each.decision),
        )
    for number in sorted(
        docket.named.keys() - {number_key(each.id) for each in docket.proposals}, key=natural_key
    ):
        docket.notice("Proposals that are named, and were not found", f"{number}, in {docket.named[number]}")
    return docket


def dockets_of(files: Sequence[KeptFile], wanted: Wanted, context: Context) -> Iterator[Docket]:
    sources, claimed = installed_sources(), dict[str | None, list[KeptFile]]()
    for file in files:
        claimed.setdefault(next((name for name in sources if sources[name].claims(file)), None), []).append(
            file
        )
    if list(claimed) == [None]:
        what = f"{wanted} cannot be read from a {quoted(files[0].path.suffix)} file"
        raise BadInput(Problem(str(files[0].path), None, what, f"save it as {_FORMATS}"))
    for name, own in claimed.items():
        if name:
            yield _docket(name, sources[name](context, own, wanted), str(own[0].path))
        else:
            yield Docket(notices={f"Not read, as it is not {_FORMATS}": [file.name for file in own]})


def _dockets_in(pattern: str, wanted: Wanted, context: Context) -> list[Docket]:
    files = kept_files(pattern, context.source, context.settings)
    dockets = list(dockets_of(files, wanted, context))
    if not any(each.proposals or each.others or each.is_empty_list for each in dockets):
        noun = wanted.removesuffix("s").capitalize()
        mend = (
            f"open each with a line such as '{noun} 12', or give 'columns', 'words' or 'patterns' in game.yml"
        )
        place = str(files[0].path) if len(files) == 1 else pattern
        messages = "; ".join(line for each in dockets for line in each.notices.get(UNPUBLISHED, ()))
        what = f"no {wanted} are recognised here" + f" (messages passed over: {messages})" * bool(messages)
        raise BadInput(Problem(place, None, what, mend))
    # A file on the publisher's disk goes by its name alone.
    name = public_name(pattern if files[0].source else PurePosixPath(pattern).name)
    note = wanted + (f", in {len(files):,} files" if files[1:] else "")
    dockets[0].read.append(ev.SourcePart(name=name, note=note))
    return dockets


def _docket(name: str, source: ProposalSource, place: str) -> Docket:
    """Whatever goes wrong in another's source becomes a problem of what it was reading."""
    try:
        return source.docket()
    except Exception as error:
        if isinstance(error, BadInput) or type(source).__module__.startswith("statutebook."):
            raise
        what = f"the source of proposals {quoted(name)} failed ({failure_of(error)})"
        raise BadInput(Problem(place, None, what, "mend the file or the source")) from error
