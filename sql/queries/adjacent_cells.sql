-- The potential cells that share an edge, or with corners also a point, with any of the given cells.
SELECT DISTINCT candidate.id
FROM hotspot_store.cells AS candidate
CROSS JOIN (VALUES (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)) AS step (x, y)
JOIN hotspot_store.cells AS beside
    ON beside.grid_id = %(grid_id)s
    AND beside.grid_x = candidate.grid_x + step.x AND beside.grid_y = candidate.grid_y + step.y
WHERE candidate.grid_id = %(grid_id)s
    AND candidate.id IN (SELECT unnest(%(potential)s::integer[]))
    AND beside.id IN (SELECT unnest(%(cells)s::integer[]))
    AND (%(with_corners)s OR step.x = 0 OR step.y = 0)
