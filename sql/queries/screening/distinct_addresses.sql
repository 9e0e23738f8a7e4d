SELECT DISTINCT coalesce(hotspot_store.address(parts, '{{1, 2, 3}}'), '') AS address
FROM (
    -- Tidying an address costs far more than finding that it was seen before.
    SELECT DISTINCT concat(
        split_part(event.attribute_values, chr(31), source.address_positions[1]), chr(31),
        split_part(event.attribute_values, chr(31), source.address_positions[2]), chr(31),
        split_part(event.attribute_values, chr(31), source.address_positions[3])
    ) AS parts
    FROM ({rows}) AS event
    JOIN hotspot_store.sources AS source ON source.id = event.source_id
    WHERE event.geom IS NOT NULL AND source.address_positions[1] IS NOT NULL
) AS written
