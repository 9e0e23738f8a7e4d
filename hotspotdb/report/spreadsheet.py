"""Keeps text from becoming a formula when a CSV file is opened in a spreadsheet."""

import re

# Spreadsheets also split at semicolons and tabs, and skip leading space.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")


def inert(text: str) -> str:
    """The text, with an apostrophe wherever a spreadsheet could start a formula.

    >>> inert("=1+1"), inert("-3.5"), inert("Theft - other")
    ("'=1+1", '-3.5', 'Theft - other')
    """
    return text if NUMBER.fullmatch(text) else FORMULA_START.sub(r"\1'", text)
