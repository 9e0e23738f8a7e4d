"""The parts of a report. Their text is plain: the page escapes all of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Spec = dict[str, Any]
Records = list[dict[str, Any]]
Datasets = dict[str, Records]
Tone = Literal["plain", "hot", "rise", "fall"]
Width = Literal["third", "half", "full", "beside"]  # beside the map of circles


@dataclass(frozen=True)
class Finding:
    figure: str
    headline: str
    detail: str
    tone: Tone = "plain"

    @property
    def sentence(self) -> str:
        """A headline such as "of the events" carries on from the figure."""
        lead = f"{self.figure} " if self.headline.startswith("of ") else ""
        return f"{lead}{self.headline}. {self.detail}".strip()


@dataclass(frozen=True)
class Heading:
    title: str
    text: str = ""
    has_area_control: bool = False


@dataclass(frozen=True)
class Chart:
    """A Vega-Lite figure. It is drawn again when one of the controls that it `follows` changes."""

    title: str
    caption: str
    spec: Spec
    follows: Sequence[str] = ()
    width: Width = "half"


@dataclass(frozen=True)
class Table:
    """`words` are the positions of the columns that hold text, and so align left."""

    title: str
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: Sequence[int] = (0,)
    width: Width = "full"


@dataclass(frozen=True)
class LiveTable:
    """The records that match the controls. A column is a field, a title and a number format of elements.js."""

    title: str
    caption: str
    dataset: str
    columns: Sequence[tuple[str, str, str]]
    follows: Sequence[str]
    largest_first: str | None = None  # otherwise the last records are shown
    most_rows: int = 12
    width: Width = "half"


@dataclass(frozen=True)
class Explorer:
    """The map of circles, to pan and zoom."""

    outlines: Records
    caption: str
    follows: Sequence[str] = ("category", "frame", "overlay")


@dataclass(frozen=True)
class StreetMap:
    """A grid's cells over the base map. Points are latitude first, and `places` are the busiest patches."""

    classes: Records
    places: list[list[float]]
    bounds: list[list[float]]
    caption: str
    follows: Sequence[str] = ()


@dataclass(frozen=True)
class Controls:
    """The choices of a `hotspots` section. Each category has its own datasets, and an area to open on."""

    frames: Records
    frame_kind: str
    opening_frame: str
    areas: list[str]
    opening_areas: dict[str, str]
    categories: list[str]
    opening_category: str
    datasets: dict[str, Datasets]


Block = Heading | Chart | Table | LiveTable | Explorer | StreetMap


@dataclass(frozen=True)
class Section:
    """One run's part of the report."""

    run: str
    is_stale: bool
    title: str
    subtitle: str
    findings: list[Finding]
    cautions: list[str]
    blocks: list[Block]
    facts: list[str]
    parameters: list[tuple[str, str]]
    limits: list[str]
    datasets: Datasets = field(default_factory=dict)
    controls: Controls | None = None
