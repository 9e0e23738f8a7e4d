-- The rows of some sources that lie in a period, or share their id with a row that is already staged.
-- police.uk uses an id again in other months, and its events differ in little else.
INSERT INTO compared
SELECT id, source_id, category_id, occurred_at, x, y, hash_record_extended((occurred_at, x, y), 0),
    CASE WHEN is_monthly AND label IS NOT NULL THEN hashtextextended(label, 0)
        ELSE hash_record_extended((occurred_at, x, y, category_id), 0) END,
    label
FROM (
    SELECT event.id, source_id, category_id, occurred_at, is_monthly,
        round(ST_X(geom) * 1e4) / 1e4 AS x, round(ST_Y(geom) * 1e4) / 1e4 AS y,
        CASE WHEN lower(written) <> ALL (%(blanks)s) THEN concat(CASE WHEN is_monthly THEN occurred_at END, written) END AS label
    FROM hotspot_store.events AS event
    JOIN unnest(%(sources)s::integer[], %(id_positions)s::integer[], %(are_monthly)s::boolean[])
        AS source (id, id_position, is_monthly) ON source.id = source_id
    CROSS JOIN LATERAL (SELECT trim(split_part(attribute_values, chr(31), id_position)) COLLATE "C") AS id_field (written)
    WHERE segment_id = ANY (%(segments)s)
    OFFSET 0
) AS event
LEFT JOIN (SELECT DISTINCT label, true AS is_staged FROM compared) AS staged USING (label)
WHERE is_staged OR (occurred_at::date BETWEEN %(first_day)s AND %(last_day)s) IS NOT FALSE
