-- For each two sources, how many of their rows pair off one for one.
WITH counted AS MATERIALIZED (
    SELECT source_id, coalesce(twin, moment) AS key, twin IS NOT NULL AS is_twin, count(*) AS events, count(x) AS located
    FROM compared
    GROUP BY GROUPING SETS ((source_id, twin), (source_id, moment))
)
SELECT older.source_id AS older_id, newer.source_id AS newer_id,
    coalesce(sum(least(older.events, newer.events)) FILTER (WHERE is_twin), 0)::integer AS twins,
    coalesce(sum(least(older.located, newer.located)) FILTER (WHERE is_twin), 0)::integer AS located_twins,
    coalesce(sum(least(older.located, newer.located)) FILTER (WHERE NOT is_twin), 0)::integer AS same_time_and_place
FROM counted AS older
JOIN counted AS newer USING (key, is_twin)
WHERE older.source_id < newer.source_id
GROUP BY older.source_id, newer.source_id
