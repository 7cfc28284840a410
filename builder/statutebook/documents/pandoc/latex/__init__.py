"""LaTeX. Its macros, conditions and counters are worked out here, since Pandoc would drop or misread them.

Pandoc then parses what is left: words, accents, emphasis, lists, tables and equations.
"""
