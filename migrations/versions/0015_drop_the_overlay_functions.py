"""Drop the internal functions that laid polygons and points over squares and hexagons."""

from alembic import op

revision = "0015"
down_revision = "0014"

FUNCTIONS = ["layer_cover", "covered_cells", "hexagon_shares", "cell_spans", "placed_on_grid"]


def upgrade() -> None:
    for name in FUNCTIONS:
        op.execute(f"DROP FUNCTION IF EXISTS hotspot_store.{name}")
