"""The one step from an outline to rules.

`document` runs the others in turn. `recutting` mends the outline, and `apparatus` sets aside what is plainly
not law. `named` or `numbered` says which parts open rules, and `nesting` builds the tree. `assembling` makes
the rulebook of it, with `numbering`, `wording` and `sections`. `rule_files` is for rules kept in several files.
"""
