INSERT INTO hotspot_store.boundary_pieces (grid_id, shape)
SELECT id, ST_Subdivide(shape, 400) FROM hotspot_store.grids WHERE id = %(grid_id)s
