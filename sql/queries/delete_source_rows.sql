-- Every row of a source.
WITH gone AS (
    DELETE FROM hotspot_store.events AS older
    WHERE older.segment_id = %(older_segment)s AND older.id BETWEEN %(older_first)s AND %(older_last)s
    RETURNING geom IS NOT NULL AS is_located
)
SELECT count(*) AS events, count(*) FILTER (WHERE is_located) AS located FROM gone
