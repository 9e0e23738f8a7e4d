-- A hash of the address, without its house number, of each row on some points. NULL is all points.
SELECT
    ST_AsBinary(event.geom) AS point,
    hashtext(btrim(
        concat(
            split_part(event.attribute_values, chr(31), source.address_positions[1]),
            split_part(event.attribute_values, chr(31), source.address_positions[2]),
            split_part(event.attribute_values, chr(31), source.address_positions[3])
        ),
        '0123456789 '
    )) AS street
FROM ({rows}) AS event
JOIN hotspot_store.sources AS source ON source.id = event.source_id
WHERE event.geom IS NOT NULL
    AND source.address_positions[1] IS NOT NULL
    AND (%(x)s::float8[] IS NULL OR ST_X(event.geom) = ANY (%(x)s::float8[]))
    AND (%(y)s::float8[] IS NULL OR ST_Y(event.geom) = ANY (%(y)s::float8[]))
