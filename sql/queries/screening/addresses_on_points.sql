SELECT
    ST_X(event.geom) AS longitude,
    ST_Y(event.geom) AS latitude,
    coalesce(hotspot_store.address(event.attribute_values, source.address_positions), '')
        AS address,
    count(*) AS rows
FROM ({rows}) AS event
JOIN hotspot_store.sources AS source ON source.id = event.source_id
WHERE ST_X(event.geom) = ANY (%(x)s::float8[])
    AND ST_Y(event.geom) = ANY (%(y)s::float8[])
    AND source.address_positions[1] IS NOT NULL
GROUP BY 1, 2, 3
