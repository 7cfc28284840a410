"""A game's floor, from wherever it is kept. Each reader gives a `Docket`, and `merge` joins it to the history."""
