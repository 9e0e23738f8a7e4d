SELECT EXISTS (
    SELECT FROM hotspot_store.selected_events(%(selection)s)
    WHERE geom && ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s, 4326)
)
