"""Who or what made a change, as the fields of an event."""

from typing import Any

from statutebook.events.values import MAX_NAME
from statutebook.importers.agora.entries import mapping, phrase, sequence
from statutebook.importers.agora.source import RulesetFiles
from statutebook.importers.settings import Settings

_CLERICAL = ("cleaning", "refiling")
_PERSONS = ("by", "engineer", "magister", "person")


def cause_of(agent: dict[str, Any], source: RulesetFiles, settings: Settings) -> dict[str, Any]:
    kind, detail = next(iter(agent.items()), ("", None))
    label, fields = (phrase(detail) or "")[:MAX_NAME], mapping(detail)
    if kind == "proposal" and label:
        proposal = agent | source.proposal(label)
        names = (settings.name(name) for name in sequence(proposal.get("coauthors")) if isinstance(name, str))
        coauthors = ", ".join(filter(None, names))
        return {
            "proposal": label,
            "proposal_title": phrase(proposal.get("title") or proposal.get("name")),
            "by": settings.name(phrase(proposal.get("author")) or ""),
            "reason": f"Co-authored by {coauthors}" if coauthors else None,
        }
    if kind == "rule" and label:
        return {"cause": "rule", "authority": label}
    if kind == "convergence":
        return cause_of(fields, source, settings) | {"reason": "A convergence"}
    if kind == "ratification":
        reason = f"Ratification of the {phrase(fields.get('document')) or 'ruleset'}"
        inner = cause_of(mapping(fields.get("agent")), source, settings)
        return inner | {"cause": None if inner.get("proposal") else "correction", "reason": reason}
    person = next(filter(None, (phrase(fields.get(key)) for key in _PERSONS)), label)
    name = " ".join(filter(None, [kind.replace("_", " ").replace("-", " "), phrase(fields.get("id"))]))
    cause = "correction" if kind in _CLERICAL else None
    return {"cause": cause, "by": settings.name(person), "reason": name.capitalize() or None}
