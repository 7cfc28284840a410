"""A static-site generator for archives of rule-changing games."""

__version__ = "0.1.0"
