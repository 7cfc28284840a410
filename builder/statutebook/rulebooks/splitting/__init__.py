"""From an outline to rules.

`guessing` finds the cut that suits a document, and `document` follows a cut. `surroundings` sets aside the title
and what is left out. `named`, `nested`, `lists` or `paragraphs` says which parts open rules, and `nesting` builds
the tree. `assembling` makes the rulebook of it, with `numbering`, `wording` and `sections`. `rule_files` is for
rules that are kept in several files.
"""
