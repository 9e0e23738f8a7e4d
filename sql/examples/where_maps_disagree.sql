-- Where do two maps disagree? The cells that only one of them marks hot.
SELECT
    cell_id,
    CASE WHEN one.is_hot THEN one.run ELSE other.run END AS hot_only_in,
    one.value AS events,
    one.geom
FROM hotspot.map_cells AS one
JOIN hotspot.map_cells AS other USING (cell_id)
WHERE one.run = 'demo-hot' AND other.run = 'demo-gistar' AND one.is_hot <> other.is_hot
ORDER BY events DESC, cell_id;
