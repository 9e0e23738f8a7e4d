SELECT cell_id, day, category_id, ST_AsBinary(point) AS point
FROM hotspot_store.selected_events(
    %(segments)s, %(categories)s, %(since)s, %(before)s, %(hours)s, %(weekdays)s
) AS event, hotspot_store.placed_on_grid(
    %(grid_id)s, %(cell_size)s, %(srid)s, ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s, 4326), event.geom
)
WHERE event.id BETWEEN %(first_id)s AND %(last_id)s
