-- The parts of a field's sum, or without a field of the number of features.
--
-- A polygon's part inside the boundary is shared among its streets by their length within it.
-- Anything else, and a polygon without streets, comes as a point with the cell_id 0, which the
-- caller gives to the nearest segment.
WITH boundary AS MATERIALIZED (
    SELECT ST_Subdivide(shape) AS part FROM hotspot_store.grids WHERE id = %(grid_id)s
), features AS MATERIALIZED (
    SELECT row_number() OVER () AS number, shape, is_shared,
        ST_PointOnSurface(shape) AS point,
        amount * CASE WHEN is_shared THEN (
            SELECT coalesce(sum(ST_Area(ST_Intersection(part, shape))), 0) / area
            FROM boundary
            WHERE part && shape
        ) ELSE 1 END AS amount
    FROM hotspot_store.layer_amounts(%(grid_id)s, %(layer_id)s, %(field)s)
    WHERE amount IS NOT NULL
), lengths AS (
    SELECT number, covered.cell_id, covered.share * segment.length_m AS length_m
    FROM (SELECT number, shape FROM features WHERE is_shared) AS polygons,
        hotspot_store.covered_strips(%(grid_id)s, shape) AS covered,
        LATERAL (
            SELECT length_m FROM hotspot_store.street_segments
            WHERE grid_id = %(grid_id)s AND cell_id = covered.cell_id
            OFFSET 0
        ) AS segment
)
SELECT coalesce(cell_id, 0) AS cell_id,
    amount * coalesce(length_m / sum(length_m) OVER (PARTITION BY number), 1) AS amount,
    ST_AsBinary(point) AS point
FROM features
LEFT JOIN lengths USING (number)
