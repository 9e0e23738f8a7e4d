-- The one cell that holds a point in the grid's CRS, or no row if the point is outside the boundary.
-- The size is passed in so that the planner can join many points to the cells by hashing.
CREATE OR REPLACE FUNCTION hotspot_store.cell_holding(grid integer, cell_size float8, point geometry)
RETURNS TABLE (cell_id integer)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT cell.id
    FROM hotspot_store.cells AS cell
    WHERE cell.grid_id = grid
        AND cell.grid_x = floor(ST_X(point) / cell_size)::integer
        AND cell.grid_y = floor(ST_Y(point) / cell_size)::integer
        AND (cell.inside_share = 1 OR ST_Intersects((SELECT shape FROM hotspot_store.grids WHERE id = grid), point));
END;
