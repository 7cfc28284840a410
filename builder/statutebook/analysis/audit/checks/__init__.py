"""One module for each check, in the order in which a report lists what was checked."""

from statutebook.analysis.audit.checks import (
    applied,
    awards,
    balances,
    dice,
    elections,
    ending,
    law,
    mandates,
    numbering,
    outcomes,
    overturned,
    reversals,
    rulings,
    sequence,
    tallies,
    threshold_changes,
    thresholds,
    voters,
    weights,
)

CHECKS = (
    *(voters.check, weights.check, tallies.check, outcomes.check, rulings.check),
    *(thresholds.check, threshold_changes.check, numbering.check),
    *(mandates.check, applied.check, law.check, reversals.check, overturned.check),
    *(elections.check, dice.check, balances.check, awards.check),
    *(sequence.check, ending.check),
)
