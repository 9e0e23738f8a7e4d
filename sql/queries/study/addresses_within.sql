-- The selected events at each address inside each of some outlines, which are numbered from 0.
WITH places AS MATERIALIZED (
    SELECT
        number - 1 AS place,
        stride,
        ST_Transform(ST_GeomFromWKB(outline, %(srid)s::integer), 4326) AS geom
    FROM unnest(%(outlines)s::bytea[], %(strides)s::integer[])
        WITH ORDINALITY AS given (outline, stride, number)
)
SELECT places.place, found.address, found.events
FROM places
CROSS JOIN LATERAL (
    SELECT event.address, count(*) AS events
    -- Blanking the points that are set aside would rule out the index, so they are left out below.
    FROM hotspot_store.selected_events(%(selection)s - 'unplaced') AS event
    WHERE mod(event.id, places.stride) = 0
        AND ST_Intersects(places.geom, event.geom)
        AND NOT hotspot_store.is_marked(%(selection)s -> 'unplaced', event.id)
    GROUP BY event.address
) AS found
