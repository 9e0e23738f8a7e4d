SELECT occurred_at::date - DATE '1970-01-01' AS day, count(*) AS events
FROM hotspot_store.events
WHERE segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s AND occurred_at IS NOT NULL
GROUP BY day
