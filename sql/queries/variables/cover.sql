-- A layer's polygons near a grid, as one shape in its CRS, so that overlaps count once.
SELECT ST_AsBinary(hotspot_store.union_of(array_agg(ST_CollectionExtract(shape, 3))))
FROM hotspot_store.nearby_features(%(grid_id)s, %(layer_id)s, 0.01)
