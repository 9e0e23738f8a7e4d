-- How many of the place's events and of the city's have each value of some columns. A blank is ''.
WITH chosen AS MATERIALIZED (
    SELECT
        source_id,
        attribute_values,
        hotspot_store.is_marked(%(here)s, id) AS is_here,
        hotspot_store.is_marked(%(city)s, id) AS is_city
    FROM hotspot_store.events
    WHERE partition_id = ANY (%(partitions)s)
        AND (hotspot_store.is_marked(%(here)s, id) OR hotspot_store.is_marked(%(city)s, id))
)
SELECT
    wanted.attribute,
    left(trim(split_part(attribute_values, chr(31), wanted.place)), %(longest)s) AS value,
    count(*) FILTER (WHERE is_here) AS events,
    count(*) FILTER (WHERE is_city) AS city_events
FROM chosen
JOIN unnest(%(sources)s::integer[], %(attributes)s::text[], %(positions)s::integer[])
    AS wanted (source_id, attribute, place) USING (source_id)
GROUP BY 1, 2
ORDER BY 1, 2
