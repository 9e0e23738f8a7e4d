-- What a layer adds to a grid: a polygon that shares out its amount, or else a point.
SELECT
    amount,
    is_shared,
    ST_AsBinary(
        CASE WHEN is_shared THEN ST_CollectionExtract(shape, 3) ELSE ST_PointOnSurface(shape) END
    ) AS shape
FROM hotspot_store.layer_amounts(%(grid_id)s, %(layer_id)s, %(field)s)
WHERE amount IS NOT NULL
