WITH gone AS (
    DELETE FROM hotspot_store.events
    WHERE segment_id = ANY (%(segments)s) AND id IN (SELECT id FROM superseded)
    RETURNING source_id, geom IS NOT NULL AS is_located, occurred_at IS NULL AS is_undated
), counted AS (
    SELECT source_id, count(*) AS events,
        count(*) FILTER (WHERE is_located) AS located, count(*) FILTER (WHERE is_undated) AS undated
    FROM gone
    GROUP BY source_id
)
UPDATE hotspot_store.sources AS source
SET replaced = replaced + counted.events, replaced_located = replaced_located + counted.located,
    undated = source.undated - counted.undated
FROM counted
WHERE source.id = counted.source_id
RETURNING source.id, source.file, counted.events
