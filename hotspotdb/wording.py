"""Numbers, dates and lists as a reader would write them, for any layer."""

from collections.abc import Iterable
from datetime import date, timedelta

MISSING = "–"
FEWEST_FOR_A_PERCENTAGE = 10


def plural(number: float, noun: str, many: str = "") -> str:
    """The number and its noun. `many` is the plural, if an s does not make it.

    >>> plural(1, "cell"), plural(1200, "category", "categories")
    ('1 cell', '1,200 categories')
    """
    return f"{number:,.0f} {noun if round(number) == 1 else many or noun + 's'}"


def number(value: float | None, form: str) -> str:
    """The value in that format, or a dash if there is none.

    >>> number(0.5, ".2f"), number(None, ".2f")
    ('0.50', '–')
    """
    return MISSING if value is None else format(value, form)


def rounded(value: float) -> str:
    """Three digits, without an exponent.

    >>> rounded(12345.6), rounded(2.345), rounded(0.01234)
    ('12,346', '2.35', '0.0123')
    """
    if abs(value) >= 100:
        return f"{value:,.0f}"
    three_digits = float(f"{value:.3g}")
    return f"{three_digits:.9f}".rstrip("0").rstrip(".")


def rate_and_interval(rate: float, low: float, high: float) -> str:
    """
    >>> rate_and_interval(12.345, 9.871, 15.2)
    '12.3 (9.87–15.2)'
    """
    return f"{rounded(rate)} ({rounded(low)}–{rounded(high)})"


def percent(share: float) -> str:
    """A share, with a decimal only near 0 and 100%.

    >>> percent(0.456), percent(0.0148), percent(0.00004), percent(0)
    ('46%', '1.5%', '<0.1%', '0%')
    """
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0 < share < 0.0995 or 0.995 <= share < 1:
        return f"{share:.1%}"
    return f"{share:.0%}"


def percent_change(before: float, after: float) -> str:
    """From a few events a percentage misleads, so it gives the difference.

    >>> percent_change(200, 150), percent_change(3, 7)
    ('−25%', '+4')
    """
    text = f"{after - before:+,.0f}"
    if before >= FEWEST_FOR_A_PERCENTAGE:
        text = f"{after / before - 1:+z.0%}"
    if text in ("+0", "+0%"):
        return text.removeprefix("+")
    return text.replace("-", "−")


def joined(words: Iterable[str], most: int = 5) -> str:
    """A list inside a sentence, of at most `most` words and a count of the rest.

    >>> joined("ab"), joined("abcd", most=2)
    ('a and b', 'a, b and 2 more')
    """
    listed = list(words)
    if len(listed) > most:
        listed = [*listed[:most], f"{len(listed) - most:,} more"]
    if len(listed) < 2:
        return "".join(listed)
    return f"{', '.join(listed[:-1])} and {listed[-1]}"


def day(when: date | str) -> str:
    """A date, or one in ISO form, in words.

    >>> day("2024-03-01")
    '1 March 2024'
    """
    if isinstance(when, str):
        when = date.fromisoformat(when)
    return f"{when.day} {when:%B %Y}"


def between_days(first: date, last: date) -> str:
    """A period after its preposition, by its months if it is made of whole ones.

    >>> between_days(date(2024, 2, 1), date(2024, 2, 29))
    'in February 2024'
    >>> between_days(date(2024, 2, 1), date(2024, 2, 3))
    'from 1 February 2024 to 3 February 2024'
    """
    if first == last:
        return f"on {day(first)}"
    if first.day != 1 or (last + timedelta(days=1)).day != 1:
        return f"from {day(first)} to {day(last)}"
    if first == last.replace(day=1):
        return f"in {first:%B %Y}"
    return f"from {first:%B %Y} to {last:%B %Y}"


def position(latitude: float, longitude: float) -> str:
    """To about 10 m, in the order that map services search by."""
    return f"{latitude:.4f}, {longitude:.4f}"


def sentence_case(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def fold(category: str) -> str:
    """Categories that differ only in case or spaces are one."""
    return "".join(category.casefold().split())
