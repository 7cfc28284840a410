"""A game's floor, from wherever it is kept. Each source gives a `Docket`, and `merge` joins them to the history."""
