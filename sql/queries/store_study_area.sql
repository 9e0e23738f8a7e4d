INSERT INTO hotspot_store.study_areas (run_id, shape)
SELECT %(run_id)s, ST_Union(shape) FROM hotspot_store.run_areas WHERE run_id = %(run_id)s
RETURNING ST_AsBinary(shape)
