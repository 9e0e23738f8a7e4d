-- The centres of some cells, in the grid's CRS.
SELECT
    id,
    ST_AsBinary(
        hotspot_store.lattice_point(%(cell_shape)s, %(cell_size)s, grid_x, grid_y, 0), 'NDR'
    ) AS centre
FROM hotspot_store.cells
WHERE grid_id = %(grid_id)s AND id = ANY (%(ids)s::integer[])
