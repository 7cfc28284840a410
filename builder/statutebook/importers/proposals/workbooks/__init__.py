"""Workbooks of every format, read as their program displays them."""
