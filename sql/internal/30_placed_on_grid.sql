-- The cell of a point in degrees, and the point in the grid's CRS. No row if it is outside the boundary.
-- `box` is the grid's extent in degrees; further away, reprojection may fail.
-- OFFSET 0 has each point reprojected once.
CREATE OR REPLACE FUNCTION hotspot_store.placed_on_grid(
    grid integer, cell_size float8, srid integer, box geometry, geom geometry
) RETURNS TABLE (cell_id integer, point geometry)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT cell.cell_id, projected.point
    FROM (SELECT CASE WHEN geom && box THEN ST_Transform(geom, srid) END AS point OFFSET 0) AS projected,
        hotspot_store.cell_holding(grid, cell_size, projected.point) AS cell;
END;
