-- A force's month is published whole, so the newer file's months replace the older file's.
WITH gone AS (
    DELETE FROM hotspot_store.events AS older
    WHERE older.segment_id = %(older_segment)s AND older.id BETWEEN %(older_first)s AND %(older_last)s
        AND occurred_at IN (
            SELECT occurred_at FROM hotspot_store.events
            WHERE segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s
        )
    RETURNING geom IS NOT NULL AS is_located
)
SELECT count(*) AS events, count(*) FILTER (WHERE is_located) AS located FROM gone
