"""Signs in the addresses that a point is only where a geocoder put what it could not place."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple, TypeVar

import numpy as np
import polars as pl

from hotspotdb.methods.arrays import Flags, Floats, Integers, distinct
from hotspotdb.methods.places.repeat_points import point_hashes

Text = TypeVar("Text", pl.Series, pl.Expr)

# A junction has up to four streets, and a mall or a park one on each side.
FEWEST_UNRELATED_STREETS = 8
# A busy real place also gathers a few rows that were filed under the wrong address.
MOST_ON_ONE_STREET = 0.75
STREET_BITS = np.uint64(2**20 - 1)

UNKNOWN_WORDS = (
    r"unk|unkn|unknw?n|unknown?|unkown|uknown|undetermined|unspecified|unidentified|"
    r"not (known|given|stated|specified|recorded|provided|available|found|geocoded|mapped)|"
    r"no (known |fixed |valid )?(address|location|street)|"
    r"(address|location) (pending|unavailable|missing)|"
    r"(invalid|missing|default) (address|location)|"
    r"unable to (geocode|locate|determine)|ungeocod\w+|"
    r"desconocid[oa]|sin (direccion|domicilio|datos?|informacion|ubicacion|especificar)|"
    r"no (especificad[oa]|informad[oa]|consta)|se ignora|se desconoce|desconegu(t|da)|"
    r"desconhecid[oa]|nao (informad[oa]|identificad[oa]|consta)|sem (endereco|informacao)|"
    r"ignorad[oa]|inconnue?|non (renseignee?|precisee?)|indeterminee?|sans adresse|"
    r"unbekannt\w*|keine angabe|ohne (angabe|adresse)|onbekend|sconosciut[oa]|ignot[oa]|"
    r"okand|ukendt|ukjent|tuntematon|nieznan[yae]|neznam[ay]|неизвест\w+|не установлен\w*"
)
UNKNOWN = re.compile(rf"\b({UNKNOWN_WORDS})\b")
# Memorials have real addresses, and so has a building whose flat is not known.
STILL_A_PLACE = re.compile(
    r"\b(soldi?[ea]\w*|warrior|milite|солдат\w*)\b|\b(apt|apartment|flat|unit|suite|room) (no )?unk"
)
BETWEEN_STREETS = re.compile(r"(?<=\w\w)\s*[/&@]\s*(?=\w\w)| and ", re.IGNORECASE)
BEFORE_TOWN = r"[^,\n]*\p{L}{3}[^,\n]*"
# What follows a comma is the town, unless it is the site that a shop or a gate belongs to.
WITH_SITE = r"(?is)^.*\b(mall|cent(er|re|ro)|shopping|airport|hospital|campus|university|station)\b"
WORD = r"\d+(?:st|nd|rd|th)\b|\b\p{L}{3,}\b"
# They say what kind of street it is, and not which.
COMMON_WORDS = re.findall(
    r"\w+",
    """
        the and near block blk north south east west street str avenue ave road boulevard blvd
        drive lane way place court highway hwy parkway pkwy terrace ter square crescent cres close
        circle cir trail trl freeway fwy alley apt unit suite
        calle carrer carrera calzada avenida avda avinguda paseo passeig plaza placa del los las
        rua estrada rodovia travessa alameda praca dos das rue chemin boul des via viale piazza
        corso della strasse weg allee platz straat laan ulica улица
        """,
)


class DefaultPoint(NamedTuple):
    longitude: float
    latitude: float


def unknown_addresses(addresses: pl.Series) -> list[str]:
    """Those that say that the place is not known. A junction with a known street does not.

    >>> unknown_addresses(pl.Series(["00XX UNKNOWN AVE", "Bunker Hill", "Oak St / Unknown"]))
    ['00XX UNKNOWN AVE']
    """
    suspects = addresses.filter(_plain(addresses).str.contains(UNKNOWN.pattern))
    return [address for address in suspects if _says_unknown(address)]


def on_crowded_points(x: Floats, y: Floats, street: Integers) -> Flags:
    """A quick way to rule most points out: which rows share a point with enough other streets.

    Args:
        x, y: The rows' points.
        street: A hash of each row's address, without its house number.
    """
    point = point_hashes(x, y) & ~STREET_BITS
    pairs = np.sort(point | street.astype(np.uint64) & STREET_BITS)
    is_new = np.append(True, pairs[1:] != pairs[:-1])[: len(pairs)]
    points = pairs[is_new] & ~STREET_BITS
    later = points[FEWEST_UNRELATED_STREETS - 1 :]
    crowded = later[later == points[: len(later)]]
    return np.isin(point, distinct(crowded))


def default_points(addresses: pl.DataFrame) -> list[DefaultPoint]:
    """The points whose rows lie on many unrelated streets.

    Args:
        addresses: `longitude`, `latitude`, `address`, and the `rows` that have these three.
    """
    point = ["longitude", "latitude"]
    busy = addresses.filter(pl.len().over(point) >= FEWEST_UNRELATED_STREETS)
    address = pl.col("address").str
    street = _plain(pl.coalesce(address.extract(WITH_SITE, 0), address.extract(BEFORE_TOWN, 0)))
    words = street.str.extract_all(WORD).list.set_difference(COMMON_WORDS)
    names = busy.select(*point, "rows", name=words.list.sort().list.join(" "))
    names = names.filter(pl.col("name") != "").group_by(*point, "name").sum()
    points = names.group_by(point).agg("name", "rows")
    points = points.filter(pl.col("name").list.len() >= FEWEST_UNRELATED_STREETS)
    found = []
    for longitude, latitude, its_names, its_rows in points.sort(point).iter_rows():
        streets = _rows_by_street(dict(zip(its_names, its_rows, strict=True)))
        is_spread = max(streets) < MOST_ON_ONE_STREET * sum(streets)
        if len(streets) >= FEWEST_UNRELATED_STREETS and is_spread:
            found.append(DefaultPoint(longitude, latitude))
    return found


def _says_unknown(address: str) -> bool:
    streets = _plain(pl.Series(BETWEEN_STREETS.split(address))).to_list()
    if STILL_A_PLACE.search(" ".join(streets)):
        return False
    return all(UNKNOWN.search(street) or street == "other" for street in streets)


def _rows_by_street(rows_by_name: dict[str, int]) -> list[int]:
    """Names that share a word are of one street. The commonest word takes its names first."""
    names_by_word = defaultdict(list)
    rows_by_word: Counter[str] = Counter()
    for name, rows in rows_by_name.items():
        for word in name.split():
            names_by_word[word].append(name)
            rows_by_word[word] += rows
    streets = []
    for word in sorted(rows_by_word, key=lambda word: (-rows_by_word[word], word)):
        rows = sum(rows_by_name.pop(name, 0) for name in names_by_word[word])
        if rows:
            streets.append(rows)
    return streets


def _plain(text: Text) -> Text:
    """In lower case, without accents or punctuation."""
    letters = text.str.to_lowercase().str.normalize("NFKD").str.replace_all(r"\p{M}", "")
    return letters.str.replace_all(r"[\W_]+", " ")
