-- The centres of some cells, in the grid's CRS.
SELECT id, ST_AsBinary(ST_Transform(ST_Centroid(geom), %(srid)s::integer), 'NDR') AS centre
FROM hotspot_store.cells
WHERE grid_id = %(grid_id)s AND id = ANY (%(ids)s::integer[])
