-- Events with their place in the metric CRS. It is NaN far from the layer, where reprojection may fail.
SELECT category_id, day, date_part('hour', occurred_at)::smallint AS hour, geom IS NOT NULL AS is_located,
    coalesce(ST_X(point), 'NaN') AS x, coalesce(ST_Y(point), 'NaN') AS y
FROM hotspot_store.selected_events(
    %(segments)s, %(categories)s, %(since)s, %(before)s, %(hours)s, %(weekdays)s
) AS event, LATERAL (
    SELECT CASE WHEN geom && ST_MakeEnvelope(%(west)s, %(south)s, %(east)s, %(north)s, 4326)
        THEN ST_Transform(geom, %(srid)s::integer)
    END AS point
) AS projected
WHERE id BETWEEN %(first_id)s AND %(last_id)s
