-- The incident number, and its hash, of each row within twice the reach of a period. NULL is all
-- times.
SELECT
    event.id,
    written.incident,
    hashtextextended(trim(written.incident), 0) AS number,
    %(first)s::timestamp IS NULL
        OR event.occurred_at >= %(first)s::timestamp - %(reach)s
        AND event.occurred_at <= %(last)s::timestamp + %(reach)s AS is_near
FROM ({rows}) AS event
JOIN hotspot_store.sources AS source ON source.id = event.source_id
CROSS JOIN LATERAL (
    SELECT split_part(event.attribute_values, chr(31), source.incident_position)
) AS written (incident)
WHERE source.incident_position IS NOT NULL
    AND source.publisher IS NULL
    AND (
        %(first)s::timestamp IS NULL
        OR event.occurred_at >= %(first)s::timestamp - 2 * %(reach)s
        AND event.occurred_at <= %(last)s::timestamp + 2 * %(reach)s
    )
