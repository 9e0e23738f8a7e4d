SELECT ST_X(geom) AS lon, ST_Y(geom) AS lat, count(*) AS events
FROM hotspot_store.selected_events(%(segments)s, NULL, NULL, NULL, NULL, NULL)
WHERE geom IS NOT NULL
GROUP BY lon, lat
ORDER BY events DESC, lon, lat
LIMIT 5
