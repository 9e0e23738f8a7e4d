SELECT EXISTS (
    SELECT FROM hotspot_store.events
    WHERE partition_id = ANY (%(partitions)s)
        AND geom && ST_Expand(ST_Point(%(longitude)s, %(latitude)s, 4326), %(degrees)s::float8)
)
