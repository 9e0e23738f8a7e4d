"""Create the tables"""

import sqlalchemy as sa
from alembic import op
from geoalchemy2 import Geometry
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "cell_histories",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("cell_id", sa.Integer(), nullable=False),
        sa.Column("z", postgresql.ARRAY(sa.Double()), nullable=False),
        sa.Column("confidence", postgresql.ARRAY(sa.SmallInteger()), nullable=False),
        schema="hotspot_store",
        comment="A cell's Gi* result in each complete frame of a trends run, oldest first.",
        postgresql_partition_by="LIST (run_id)",
    )
    op.create_table(
        "cell_values",
        sa.Column("variable_id", sa.Integer(), nullable=False),
        sa.Column("cell_id", sa.Integer(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        schema="hotspot_store",
        comment="The values of every variable. A cell that has no row has the value 0.",
        postgresql_partition_by="LIST (variable_id)",
    )
    op.create_table(
        "cells",
        sa.Column("grid_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("grid_x", sa.Integer(), nullable=False),
        sa.Column("grid_y", sa.Integer(), nullable=False),
        sa.Column("inside_share", sa.Double(), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="POLYGON",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        schema="hotspot_store",
        comment="The cells of every grid.",
        postgresql_partition_by="LIST (grid_id)",
    )
    op.create_table(
        "cluster_cells",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("cell_id", sa.Integer(), nullable=False),
        sa.Column("cluster", sa.SmallInteger(), nullable=False),
        schema="hotspot_store",
        comment="The footprint of each cluster of patterns.",
        postgresql_partition_by="LIST (run_id)",
    )
    op.create_table(
        "events",
        sa.Column("segment_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("occurred_at", sa.DateTime(), nullable=True),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("category_id", sa.Integer(), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="POINT",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
            ),
            nullable=True,
        ),
        sa.Column("attribute_values", sa.Text(), nullable=False),
        schema="hotspot_store",
        comment="One row per event. attribute_values follows its source's attribute_names, separated by U+001F.",
        postgresql_partition_by="LIST (segment_id)",
    )
    op.create_table(
        "id_counters",
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("last_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("table_name", name=op.f("id_counters_pkey")),
        schema="hotspot_store",
        comment="The last id given out in each table that is filled by COPY.",
    )
    op.create_table(
        "installation",
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("sql_digest", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("version", name=op.f("installation_pkey")),
        schema="hotspot_store",
        comment="The release whose functions and views are installed. One row.",
    )
    op.create_table(
        "items",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("recipe", postgresql.JSONB(astext_type=sa.Text()), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("kind IN ('dataset', 'layer', 'grid', 'variable', 'run')", name=op.f("items_kind_check")),
        sa.PrimaryKeyConstraint("id", name=op.f("items_pkey")),
        sa.UniqueConstraint("kind", "name", name=op.f("items_kind_name_key")),
        schema="hotspot_store",
        comment="Every dataset, layer, grid, variable and run. The version is new after each change of content.",
    )
    op.create_table(
        "map_cells",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("cell_id", sa.Integer(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.Column("p_value", sa.Double(), nullable=True),
        sa.Column("corrected_p", sa.Double(), nullable=True),
        sa.Column("pattern_rank", sa.Integer(), nullable=True),
        sa.Column("round", sa.SmallInteger(), nullable=True),
        sa.Column("confidence", sa.SmallInteger(), nullable=True),
        sa.Column("trend_class", sa.SmallInteger(), nullable=True),
        sa.Column("is_hot", sa.Boolean(), nullable=False),
        sa.Column("classes", sa.Text(), nullable=True),
        schema="hotspot_store",
        comment="Every cell of every grid map. round is -1 and pattern_rank 0 where they do not apply.",
        postgresql_partition_by="LIST (run_id)",
    )
    op.create_table(
        "patterns",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("support_hot", sa.Double(), nullable=False),
        sa.Column("support_normal", sa.Double(), nullable=False),
        sa.Column("growth_ratio", sa.Double(), nullable=False),
        sa.Column("p_value", sa.Double(), nullable=False),
        sa.Column("hot_cells", sa.Integer(), nullable=False),
        sa.Column("normal_cells", sa.Integer(), nullable=False),
        sa.Column("round", sa.SmallInteger(), nullable=False),
        sa.Column("classes", sa.Text(), nullable=False),
        schema="hotspot_store",
        comment="GDPatterns. classes has a digit or _ per variable, so a footprint is map_cells.classes LIKE it.",
        postgresql_partition_by="LIST (run_id)",
    )
    op.create_table(
        "categories",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["hotspot_store.items.id"], name=op.f("categories_dataset_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("categories_pkey")),
        schema="hotspot_store",
        comment="A dataset's categories. Spellings that differ only in case share a row.",
    )
    op.create_index(
        op.f("categories_dataset_id_idx"), "categories", ["dataset_id"], unique=False, schema="hotspot_store"
    )
    op.create_table(
        "grids",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("boundary", sa.Text(), nullable=False),
        sa.Column("cell_size_m", sa.Double(), nullable=False),
        sa.Column("srid", sa.Integer(), nullable=False),
        sa.Column("first_cell_id", sa.Integer(), nullable=False),
        sa.Column("cells", sa.Integer(), nullable=False),
        sa.Column(
            "shape",
            Geometry(
                geometry_type=None, spatial_index=False, from_text="ST_GeomFromEWKT", name="geometry", nullable=False
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(["id"], ["hotspot_store.items.id"], name=op.f("grids_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("grids_pkey")),
        schema="hotspot_store",
        comment="A grid of square cells. Their ids count up from first_cell_id, row by row from the south-west.",
    )
    op.create_table(
        "item_inputs",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"], ["hotspot_store.items.id"], name=op.f("item_inputs_item_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("item_id", "kind", "name", name=op.f("item_inputs_pkey")),
        schema="hotspot_store",
        comment="What an item was made from. Inputs go by name, so the link outlives their replacement.",
    )
    op.create_table(
        "layers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("srid", sa.Integer(), nullable=True),
        sa.CheckConstraint("kind IN ('areas', 'places')", name=op.f("layers_kind_check")),
        sa.ForeignKeyConstraint(["id"], ["hotspot_store.items.id"], name=op.f("layers_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("layers_pkey")),
        schema="hotspot_store",
        comment="A layer of areas or of places, and the metric CRS that suits it.",
    )
    op.create_table(
        "segments",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("is_bulk", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["hotspot_store.items.id"], name=op.f("segments_dataset_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("segments_pkey")),
        schema="hotspot_store",
        comment="A dataset's partitions of the events table. Small loads share the newest one that is not bulk.",
    )
    op.create_index(op.f("segments_dataset_id_idx"), "segments", ["dataset_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "areas",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("layer_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("attributes", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="MULTIPOLYGON",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["layer_id"], ["hotspot_store.layers.id"], name=op.f("areas_layer_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("areas_pkey")),
        schema="hotspot_store",
        comment="Named polygons, such as police districts.",
    )
    op.create_index(
        op.f("areas_geom_idx"), "areas", ["geom"], unique=False, schema="hotspot_store", postgresql_using="gist"
    )
    op.create_index(op.f("areas_layer_id_idx"), "areas", ["layer_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "places",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("layer_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("attributes", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["layer_id"], ["hotspot_store.layers.id"], name=op.f("places_layer_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("places_pkey")),
        schema="hotspot_store",
        comment="Points, lines or polygons, such as stations or parks.",
    )
    op.create_index(
        op.f("places_geom_idx"), "places", ["geom"], unique=False, schema="hotspot_store", postgresql_using="gist"
    )
    op.create_index(op.f("places_layer_id_idx"), "places", ["layer_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("grid_id", sa.Integer(), nullable=True),
        sa.Column("srid", sa.Integer(), nullable=False),
        sa.Column("software_version", sa.Text(), nullable=False),
        sa.Column("parameters", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("summary", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.ForeignKeyConstraint(["grid_id"], ["hotspot_store.grids.id"], name=op.f("runs_grid_id_fkey")),
        sa.ForeignKeyConstraint(["id"], ["hotspot_store.items.id"], name=op.f("runs_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("runs_pkey")),
        schema="hotspot_store",
        comment="One analysis: its resolved parameters, and its findings that fit no other table.",
    )
    op.create_index(op.f("runs_grid_id_idx"), "runs", ["grid_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "sources",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("dataset_id", sa.Integer(), nullable=False),
        sa.Column("segment_id", sa.Integer(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("reading", postgresql.JSONB(astext_type=sa.Text()), nullable=False),
        sa.Column("attribute_names", postgresql.ARRAY(sa.Text()), nullable=False),
        sa.Column("id_column", sa.Text(), nullable=True),
        sa.Column("publisher", sa.Text(), nullable=True),
        sa.Column("precision", sa.Text(), nullable=False),
        sa.Column("has_hour", sa.Boolean(), nullable=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("last_id", sa.Integer(), nullable=False),
        sa.Column("first_at", sa.DateTime(), nullable=False),
        sa.Column("last_at", sa.DateTime(), nullable=False),
        sa.Column("located", sa.Integer(), nullable=False),
        sa.Column("without_location", sa.Integer(), nullable=False),
        sa.Column("rejected", sa.Integer(), nullable=False),
        sa.Column("undated", sa.Integer(), nullable=False),
        sa.Column("replaced", sa.Integer(), server_default="0", nullable=False),
        sa.Column("replaced_located", sa.Integer(), server_default="0", nullable=False),
        sa.Column("loaded_at", sa.DateTime(timezone=True), server_default=sa.text("now()"), nullable=False),
        sa.CheckConstraint("precision IN ('year', 'month', 'day', 'time')", name=op.f("sources_precision_check")),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["hotspot_store.items.id"], name=op.f("sources_dataset_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["segment_id"], ["hotspot_store.segments.id"], name=op.f("sources_segment_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("sources_pkey")),
        sa.UniqueConstraint("dataset_id", "digest", name=op.f("sources_dataset_id_digest_key")),
        schema="hotspot_store",
        comment="Each file, sheet or layer that events came from. Its events have the ids first_id to last_id.",
    )
    op.create_index(op.f("sources_dataset_id_idx"), "sources", ["dataset_id"], unique=False, schema="hotspot_store")
    op.create_index(op.f("sources_segment_id_idx"), "sources", ["segment_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "variables",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("grid_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("is_count", sa.Boolean(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["grid_id"], ["hotspot_store.grids.id"], name=op.f("variables_grid_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["id"], ["hotspot_store.items.id"], name=op.f("variables_id_fkey"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("variables_pkey")),
        schema="hotspot_store",
        comment="A measure of every cell of a grid.",
    )
    op.create_index(op.f("variables_grid_id_idx"), "variables", ["grid_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "backtest_differences",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("baseline", sa.Text(), nullable=False),
        sa.Column("coverage", sa.Double(), nullable=False),
        sa.Column("difference", sa.Double(), nullable=False),
        sa.Column("low", sa.Double(), nullable=True),
        sa.Column("high", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("backtest_differences_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("backtest_differences_pkey")),
        schema="hotspot_store",
        comment="One method's hit rate less another's, over all the scored frames, with a 95% interval.",
    )
    op.create_index(
        op.f("backtest_differences_run_id_idx"),
        "backtest_differences",
        ["run_id"],
        unique=False,
        schema="hotspot_store",
    )
    op.create_table(
        "backtest_scores",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("frame_start", sa.Date(), nullable=False),
        sa.Column("coverage", sa.Double(), nullable=False),
        sa.Column("events", sa.Integer(), nullable=False),
        sa.Column("hit_rate", sa.Double(), nullable=True),
        sa.Column("pai", sa.Double(), nullable=True),
        sa.Column("pei", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("backtest_scores_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("backtest_scores_pkey")),
        schema="hotspot_store",
        comment="How one method's map did on one frame at one coverage.",
    )
    op.create_index(
        op.f("backtest_scores_run_id_idx"), "backtest_scores", ["run_id"], unique=False, schema="hotspot_store"
    )
    op.create_table(
        "clustered_patterns",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("cluster", sa.SmallInteger(), nullable=False),
        sa.Column("leaf_order", sa.Integer(), nullable=False),
        sa.Column("class_shares", postgresql.ARRAY(sa.Double()), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("clustered_patterns_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "rank", name=op.f("clustered_patterns_pkey")),
        schema="hotspot_store",
        comment="The top patterns' clusters. class_shares holds six shares of the footprint per variable.",
    )
    op.create_table(
        "comparisons",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("map_a", sa.Text(), nullable=False),
        sa.Column("map_b", sa.Text(), nullable=False),
        sa.Column("shared_cells", sa.Integer(), nullable=False),
        sa.Column("kappa", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("comparisons_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("comparisons_pkey")),
        schema="hotspot_store",
        comment="Agreement between each two maps of a compare run.",
    )
    op.create_index(op.f("comparisons_run_id_idx"), "comparisons", ["run_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "concentration",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("cell_share", sa.Double(), nullable=False),
        sa.Column("event_share", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("concentration_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "cell_share", name=op.f("concentration_pkey")),
        schema="hotspot_store",
        comment="The share of a run's events that its busiest cells hold.",
    )
    op.create_table(
        "event_times",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("weekday", sa.SmallInteger(), nullable=True),
        sa.Column("hour", sa.SmallInteger(), nullable=True),
        sa.Column("events", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("event_times_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("event_times_pkey")),
        schema="hotspot_store",
        comment="A run's events by weekday and hour. Either is NULL when the data does not give it.",
    )
    op.create_index(op.f("event_times_run_id_idx"), "event_times", ["run_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "fits",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("frame_start", sa.Date(), nullable=False),
        sa.Column("events", sa.Integer(), nullable=False),
        sa.Column("events_outside", sa.Integer(), nullable=False),
        sa.Column("events_without_location", sa.Integer(), nullable=False),
        sa.Column("circles", sa.Integer(), nullable=True),
        sa.Column("hot_circles", sa.Integer(), nullable=True),
        sa.Column("iterations", sa.Integer(), nullable=True),
        sa.Column("converged", sa.Boolean(), nullable=True),
        sa.Column("previous_id", sa.Integer(), nullable=True),
        sa.Column("is_comparable", sa.Boolean(), nullable=True),
        sa.Column("change", sa.Text(), nullable=True),
        sa.Column("change_p_value", sa.Double(), nullable=True),
        sa.Column("strength", sa.Double(), nullable=True),
        sa.Column("hot_strength", sa.Double(), nullable=True),
        sa.Column("reliability", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("fits_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("fits_pkey")),
        schema="hotspot_store",
        comment="One category in one frame. circles is NULL when there were too few events to fit.",
    )
    op.create_index(op.f("fits_run_id_idx"), "fits", ["run_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "precisions",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("map", sa.Text(), nullable=False),
        sa.Column("hot_cells", sa.Integer(), nullable=False),
        sa.Column("land_use", sa.Text(), nullable=True),
        sa.Column("cells_inside", sa.Double(), nullable=True),
        sa.Column("cells_outside", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("precisions_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("precisions_pkey")),
        schema="hotspot_store",
        comment="How much of each map of a compare run lies in a land use.",
    )
    op.create_index(op.f("precisions_run_id_idx"), "precisions", ["run_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "rejected_rows",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("line", sa.Integer(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["source_id"], ["hotspot_store.sources.id"], name=op.f("rejected_rows_source_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("rejected_rows_pkey")),
        schema="hotspot_store",
        comment="Rows that could not be loaded.",
    )
    op.create_index(
        op.f("rejected_rows_source_id_idx"), "rejected_rows", ["source_id"], unique=False, schema="hotspot_store"
    )
    op.create_table(
        "run_areas",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column(
            "shape",
            Geometry(
                geometry_type=None, spatial_index=False, from_text="ST_GeomFromEWKT", name="geometry", nullable=False
            ),
            nullable=False,
        ),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="MULTIPOLYGON",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("run_areas_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("run_areas_pkey")),
        schema="hotspot_store",
        comment="A run's own copy of its areas, so that reloading the layer leaves the run as it was.",
    )
    op.create_index(
        op.f("run_areas_geom_idx"), "run_areas", ["geom"], unique=False, schema="hotspot_store", postgresql_using="gist"
    )
    op.create_index(op.f("run_areas_run_id_idx"), "run_areas", ["run_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "run_classes",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.SmallInteger(), nullable=False),
        sa.Column("class", sa.SmallInteger(), nullable=False),
        sa.Column("variable", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("lowest", sa.Double(), nullable=False),
        sa.Column("highest", sa.Double(), nullable=False),
        sa.Column("cells", sa.Integer(), nullable=False),
        sa.Column("phrase", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("run_classes_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "position", "class", name=op.f("run_classes_pkey")),
        schema="hotspot_store",
        comment="A HOT run's own copy of its variables' classes. position counts characters in a classes string.",
    )
    op.create_table(
        "run_frames",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("frame_start", sa.Date(), nullable=False),
        sa.Column("frame_end", sa.Date(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("covered_share", sa.Double(), nullable=False),
        sa.Column("points_moved", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("run_frames_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "frame_start", name=op.f("run_frames_pkey")),
        schema="hotspot_store",
        comment="The time frames of a run, with how well the data covers each.",
    )
    op.create_table(
        "study_areas",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column(
            "shape",
            Geometry(
                geometry_type=None, spatial_index=False, from_text="ST_GeomFromEWKT", name="geometry", nullable=False
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("study_areas_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", name=op.f("study_areas_pkey")),
        schema="hotspot_store",
        comment="The union of a run's areas.",
    )
    op.create_table(
        "trend_classes",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("trend_class", sa.SmallInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["hotspot_store.runs.id"], name=op.f("trend_classes_run_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "trend_class", name=op.f("trend_classes_pkey")),
        schema="hotspot_store",
        comment="The names behind map_cells.trend_class.",
    )
    op.create_table(
        "variable_classes",
        sa.Column("variable_id", sa.Integer(), nullable=False),
        sa.Column("class", sa.SmallInteger(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("lowest", sa.Double(), nullable=False),
        sa.Column("highest", sa.Double(), nullable=False),
        sa.Column("cells", sa.Integer(), nullable=False),
        sa.Column("phrase", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["variable_id"],
            ["hotspot_store.variables.id"],
            name=op.f("variable_classes_variable_id_fkey"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("variable_id", "class", name=op.f("variable_classes_pkey")),
        schema="hotspot_store",
        comment="A variable's Jenks classes, by the lowest and highest value in each. Class 0 is the value 0.",
    )
    op.create_table(
        "circles",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("fit_id", sa.Integer(), nullable=False),
        sa.Column("center_x", sa.Double(), nullable=False),
        sa.Column("center_y", sa.Double(), nullable=False),
        sa.Column("radius_m", sa.Double(), nullable=False),
        sa.Column("reliability", sa.Double(), nullable=False),
        sa.Column("events", sa.Integer(), nullable=False),
        sa.Column("density_ratio", sa.Double(), nullable=False),
        sa.Column("p_value", sa.Double(), nullable=False),
        sa.Column("is_hot", sa.Boolean(), nullable=False),
        sa.Column("overlaps_another", sa.Boolean(), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="POLYGON",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        sa.ForeignKeyConstraint(
            ["fit_id"], ["hotspot_store.fits.id"], name=op.f("circles_fit_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("circles_pkey")),
        schema="hotspot_store",
        comment="Every circle of a fit, hot or not.",
    )
    op.create_index(op.f("circles_fit_id_idx"), "circles", ["fit_id"], unique=False, schema="hotspot_store")
    op.create_index(
        op.f("circles_geom_idx"), "circles", ["geom"], unique=False, schema="hotspot_store", postgresql_using="gist"
    )
    op.create_table(
        "strengths",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("fit_id", sa.Integer(), nullable=False),
        sa.Column("area_id", sa.Integer(), nullable=False),
        sa.Column("strength", sa.Double(), nullable=True),
        sa.Column("hot_strength", sa.Double(), nullable=True),
        sa.Column("reliability", sa.Double(), nullable=True),
        sa.Column("events", sa.Integer(), nullable=False),
        sa.Column("previous_events", sa.Integer(), nullable=True),
        sa.Column("change", sa.Text(), nullable=True),
        sa.Column("change_p_value", sa.Double(), nullable=True),
        sa.Column("d200", sa.Double(), nullable=False),
        sa.Column("d300", sa.Double(), nullable=False),
        sa.Column("d400", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["area_id"], ["hotspot_store.run_areas.id"], name=op.f("strengths_area_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["fit_id"], ["hotspot_store.fits.id"], name=op.f("strengths_fit_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("strengths_pkey")),
        schema="hotspot_store",
        comment="One fit in one area.",
    )
    op.create_index(op.f("strengths_area_id_idx"), "strengths", ["area_id"], unique=False, schema="hotspot_store")
    op.create_index(op.f("strengths_fit_id_idx"), "strengths", ["fit_id"], unique=False, schema="hotspot_store")
    op.create_table(
        "transitions",
        sa.Column("id", sa.Integer(), sa.Identity(always=False), nullable=False),
        sa.Column("fit_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("area_m2", sa.Double(), nullable=False),
        sa.Column(
            "geom",
            Geometry(
                geometry_type="MULTIPOLYGON",
                srid=4326,
                dimension=2,
                spatial_index=False,
                from_text="ST_GeomFromEWKT",
                name="geometry",
                nullable=False,
            ),
            nullable=False,
        ),
        sa.CheckConstraint("kind IN ('persisted', 'appeared', 'vanished')", name=op.f("transitions_kind_check")),
        sa.ForeignKeyConstraint(
            ["fit_id"], ["hotspot_store.fits.id"], name=op.f("transitions_fit_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("transitions_pkey")),
        schema="hotspot_store",
        comment="Hot ground that persisted, appeared or vanished since the frame before.",
    )
    op.create_index(op.f("transitions_fit_id_idx"), "transitions", ["fit_id"], unique=False, schema="hotspot_store")
    op.create_index(
        op.f("transitions_geom_idx"),
        "transitions",
        ["geom"],
        unique=False,
        schema="hotspot_store",
        postgresql_using="gist",
    )
