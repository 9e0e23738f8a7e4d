"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches

NAMES_LISTED = 20


class HotspotError(Exception):
    """A problem that the user can fix. The message says what is wrong, where, and what to do."""


def unknown_name(kind: str, name: str, known: Iterable[str], when_none: str = "") -> HotspotError:
    """The error for a misspelt name: it offers the near matches, or else the names that exist."""
    spellings = {candidate.casefold(): candidate for candidate in sorted(known)}
    wanted = name.casefold()
    near = get_close_matches(wanted, spellings, n=5)
    near += [key for key in spellings if wanted and wanted in key and key not in near]
    if near:
        advice = f"Did you mean {' or '.join(repr(spellings[key]) for key in near[:5])}?"
    elif spellings:
        listed = ", ".join(map(repr, list(spellings.values())[:NAMES_LISTED]))
        hidden = len(spellings) - NAMES_LISTED
        advice = f"Choose from {listed}{f' and {hidden} more' if hidden > 0 else ''}."
    else:
        advice = when_none
    return HotspotError(f"There is no {kind} named {name!r}. {advice}".strip())
