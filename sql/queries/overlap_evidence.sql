-- How alike two sources are in the time that both span. Twins share their time, place and category.
WITH both_sources AS MATERIALIZED (
    SELECT id BETWEEN %(newer_first)s AND %(newer_last)s AS is_newer, occurred_at, category_id,
        round(ST_X(geom) * 1e4) AS x, round(ST_Y(geom) * 1e4) AS y
    FROM hotspot_store.events
    WHERE (segment_id = %(older_segment)s AND id BETWEEN %(older_first)s AND %(older_last)s
            OR segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s)
        AND occurred_at >= %(since)s AND occurred_at < %(before)s
), by_moment AS (
    SELECT least(count(*) FILTER (WHERE is_newer), count(*) FILTER (WHERE NOT is_newer)) AS pairs,
        grouping(category_id) = 0 AS with_category
    FROM both_sources
    WHERE x IS NOT NULL
    GROUP BY GROUPING SETS ((occurred_at, x, y, category_id), (occurred_at, x, y))
), sides AS (
    SELECT is_newer, count(*) AS events, array_agg(DISTINCT category_id) AS categories,
        ST_MakeEnvelope(min(x), min(y), max(x), max(y)) AS box, min(occurred_at) AS first_at, max(occurred_at) AS last_at
    FROM both_sources
    GROUP BY is_newer
)
SELECT
    (SELECT coalesce(sum(pairs), 0) FROM by_moment WHERE with_category)::integer AS twins,
    (SELECT coalesce(sum(pairs), 0) FROM by_moment WHERE NOT with_category)::integer AS same_place_and_time,
    (SELECT coalesce(min(events), 0) FROM sides)::integer AS fewest,
    EXISTS (
        SELECT FROM sides AS newer, sides AS older
        WHERE newer.is_newer AND NOT older.is_newer
            AND newer.categories && older.categories AND coalesce(newer.box && older.box, true)
            AND newer.first_at <= older.last_at AND older.first_at <= newer.last_at
    ) AS is_same_subject
