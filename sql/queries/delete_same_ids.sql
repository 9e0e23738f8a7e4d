-- Every row whose id is in the table that collect_ids filled.
WITH gone AS (
    DELETE FROM hotspot_store.events AS older
    WHERE older.segment_id = %(older_segment)s AND older.id BETWEEN %(older_first)s AND %(older_last)s
        AND nullif(trim(split_part(attribute_values, chr(31), %(position)s)), '') IN (SELECT value FROM new_ids)
    RETURNING geom IS NOT NULL AS is_located
)
SELECT count(*) AS events, count(*) FILTER (WHERE is_located) AS located FROM gone
