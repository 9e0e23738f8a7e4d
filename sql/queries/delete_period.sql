-- The rows of the period, and the twins of the newer file's few events outside it.
WITH gone AS (
    DELETE FROM hotspot_store.events AS older
    WHERE older.segment_id = %(older_segment)s AND older.id BETWEEN %(older_first)s AND %(older_last)s
        AND (occurred_at >= %(since)s AND occurred_at < %(before)s OR (coalesce(occurred_at, 'infinity'), category_id, coalesce(geom::bytea, '')) IN (
            SELECT coalesce(occurred_at, 'infinity'), category_id, coalesce(geom::bytea, '') FROM hotspot_store.events
            WHERE segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s
                AND (occurred_at >= %(since)s AND occurred_at < %(before)s) IS NOT TRUE
        ))
    RETURNING geom IS NOT NULL AS is_located
)
SELECT count(*) AS events, count(*) FILTER (WHERE is_located) AS located FROM gone
