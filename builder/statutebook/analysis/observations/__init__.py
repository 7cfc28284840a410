"""What a sharp reader would notice in a game, each with its evidence. One module for each topic."""

from statutebook.analysis.observations.model import Evidence, Observation, RuleName
from statutebook.analysis.observations.records import Measure, archive_records, measures
from statutebook.analysis.observations.selection import observe

__all__ = ["Evidence", "Measure", "Observation", "RuleName", "archive_records", "measures", "observe"]
