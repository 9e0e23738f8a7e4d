-- Each cell's row and column, as one number that sorts by row and then by column.
SELECT (grid_y::bigint << 32) + grid_x AS position
FROM hotspot_store.cells
WHERE grid_id = %(grid_id)s
