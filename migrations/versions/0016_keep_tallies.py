"""Keep the tallies of a dataset between commands."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

STORE = "hotspot_store"


def upgrade() -> None:
    op.create_table(
        "tallies",
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"],
            [f"{STORE}.items.id"],
            name="tallies_dataset_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("dataset_id", "digest", name="tallies_pkey"),
        schema=STORE,
        comment="Counts of a dataset's rows in NumPy's .npz format, kept until the rows change.",
    )
