-- The older source's rows on some days and, on the others, its twins of the newer source's rows, one for one.
WITH numbered AS MATERIALIZED (
    SELECT id, source_id, twin, row_number() OVER (PARTITION BY source_id, twin ORDER BY id) AS number,
        occurred_at::date - DATE '1970-01-01' = ANY (%(days)s::integer[])
            AND occurred_at BETWEEN %(first_at)s AND %(last_at)s AS is_in_period
    FROM compared
    WHERE source_id IN (%(older_id)s, %(newer_id)s)
)
INSERT INTO superseded
SELECT older.id, older.source_id, %(newer_id)s
FROM numbered AS older
LEFT JOIN (SELECT * FROM numbered WHERE source_id = %(newer_id)s) AS newer USING (twin, number)
WHERE older.source_id = %(older_id)s AND (older.is_in_period OR newer.id IS NOT NULL)
