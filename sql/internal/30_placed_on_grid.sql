-- The column and row of a point in the grid's CRS. No row if it is in an edge cell but outside the boundary.
-- Only such cells need the costly test. Whether the grid has that cell at all is left to the caller.
CREATE OR REPLACE FUNCTION hotspot_store.placed_on_grid(grid integer, cell_size float8, point geometry)
RETURNS TABLE (grid_x integer, grid_y integer)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT place.x, place.y
    FROM (SELECT floor(ST_X(point) / cell_size)::integer AS x, floor(ST_Y(point) / cell_size)::integer AS y) AS place
    WHERE (place.x, place.y) NOT IN (
            SELECT cell.grid_x, cell.grid_y FROM hotspot_store.cells AS cell WHERE cell.grid_id = grid AND cell.inside_share < 1
        )
        OR ST_Intersects((SELECT shape FROM hotspot_store.grids WHERE id = grid), point);
END;
