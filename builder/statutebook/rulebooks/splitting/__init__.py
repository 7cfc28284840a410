"""The one step from an outline to rules.

`apparatus` sets aside what is plainly not law, `recutting` mends the outline, `openings`
says which parts open rules, `nesting` builds the tree, `numbering` names its rules, and
`assembling` makes the rulebook. `document` runs them.
"""
