SELECT
    id::bigint << 32 | category_id AS id_and_category,  -- as one, they are read twice as fast
    coalesce(occurred_at, '0001-01-01') AS occurred_at,
    coalesce(ended_at, '0001-01-01') AS ended_at,
    weight,
    ST_AsBinary(coalesce(geom, 'POINT EMPTY')) AS point
FROM hotspot_store.selected_events(%(selection)s)
