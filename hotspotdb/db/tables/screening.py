"""What is known of a dataset's events beyond their rows, and what each result read of them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Double,
    Integer,
    LargeBinary,
    Text,
    func,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from hotspotdb.db.tables.base import owned_by, required, serial_id, table

screenings = table(
    "screenings",
    "A dataset's rows that share an incident, each with its incident's lowest id. "
    "A dataset without a row here has not been screened yet.",
    owned_by("dataset_id", "items", primary_key=True),
    required("event_ids", ARRAY(Integer)),
    required("incident_ids", ARRAY(Integer)),
)

exclusions = table(
    "exclusions",
    "The rules that set a dataset's events aside, each with the events that it covers.",
    serial_id(),
    owned_by("dataset_id", "items"),
    required("reason", Text),
    required("state", Text, server_default="active"),
    Column("longitude", Double),
    Column("latitude", Double),
    Column("radius_m", Double),
    Column("column_name", Text),
    required("is_negated", Boolean, server_default="false"),
    Column("value", Text),
    required("event_ids", ARRAY(Integer), server_default="{}"),
    required("created_at", DateTime(timezone=True), server_default=func.now()),
    CheckConstraint(
        "reason IN ('place', 'value', 'unknown address', 'many addresses')", name="reason"
    ),
    CheckConstraint("state IN ('active', 'overruled', 'suspended')", name="state"),
)

tallies = table(
    "tallies",
    "Counts of a dataset's rows in NumPy's .npz format, kept until the rows change.",
    owned_by("dataset_id", "items", primary_key=True),
    required("digest", Text, primary_key=True),
    required("content", LargeBinary),
)

event_reads = table(
    "event_reads",
    "The events that an item was made from. They have changed since, unless drift is 0.",
    serial_id(),
    owned_by("item_id", "items"),
    owned_by("dataset_id", "items"),
    required("scope", JSONB),
    required("drift", BigInteger, server_default="0"),
)
