"""The files that a dataset's events come from, as analyses need to know them."""

from dataclasses import dataclass
from datetime import date, datetime

from hotspotdb.db.session import Database, query


@dataclass(frozen=True)
class Source:
    """A file, sheet or layer that still holds events. The times are None if it has no dates."""

    id: int
    partition_id: int
    file: str
    digest: str
    attribute_names: list[str]
    address_positions: list[int]
    incident_position: int | None
    publisher: str | None  # the force or forces of a data.police.uk file
    precision: str | None
    has_hour: bool
    first_id: int
    last_id: int
    first_at: datetime | None
    last_at: datetime | None
    last_day: date | None  # an event known by month lasts until that month's last day
    events: int
    located: int
    replaced_located: int
    undated: int
    rejected: int

    def overlaps(self, first: date, last: date) -> bool:
        """Whether its period meets this one."""
        if self.first_at is None or self.last_day is None:
            return False
        return self.first_at.date() <= last and self.last_day >= first


def sources_of(database: Database, dataset_id: int) -> list[Source]:
    """Oldest first."""
    return database.records(Source, query("study/dataset_sources"), dataset_id=dataset_id)
