-- Rows without an id can be matched only by their time, place and category.
WITH gone AS (
    DELETE FROM hotspot_store.events AS older
    WHERE older.segment_id = %(older_segment)s AND older.id BETWEEN %(older_first)s AND %(older_last)s
        AND trim(split_part(attribute_values, chr(31), %(position)s)) = ''
        AND (coalesce(occurred_at, 'infinity'), category_id, coalesce(geom::bytea, '')) IN (
            SELECT coalesce(occurred_at, 'infinity'), category_id, coalesce(geom::bytea, '') FROM hotspot_store.events
            WHERE segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s
                AND trim(split_part(attribute_values, chr(31), %(newer_position)s)) = ''
        )
    RETURNING geom IS NOT NULL AS is_located
)
SELECT count(*) AS events, count(*) FILTER (WHERE is_located) AS located FROM gone
