SELECT cell_id, share AS value
FROM hotspot_store.covered_strips(%(grid_id)s, ST_GeomFromWKB(%(shape)s, %(srid)s::integer))
