"""The words that the findings, tables and charts of a `hotspots` section share."""

from hotspotdb.wording import MISSING

VERDICTS = {"rose": "▲\N{NBSP}rose", "fell": "▼\N{NBSP}fell", "steady": "steady", None: MISSING}


def change(before: int, after: int, length_ratio: float = 1) -> str:
    """The change in events a day, given how much longer the later frame is.

    >>> change(200, 150), change(0, 12), change(310, 280, 28 / 31)
    ('−25%', '+12', '+0%')
    """
    return (f"{after / length_ratio / before - 1:+z.0%}" if before else f"{after:+,}").replace("-", "−")


def category_name(category: str) -> str:
    """A run that pools every category calls the pool All."""
    return "All events" if category == "All" else category
