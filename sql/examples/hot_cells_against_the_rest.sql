-- How do hot cells differ from the rest? The mean of each variable in both.
SELECT
    measured.variable,
    avg(measured.value) FILTER (WHERE map.is_hot) AS mean_in_hot_cells,
    avg(measured.value) FILTER (WHERE NOT map.is_hot) AS mean_elsewhere
FROM hotspot.map_cells AS map
JOIN hotspot.cell_values AS measured USING (cell_id)
WHERE map.run = 'demo-hot' AND measured.grid = 'demo-grid'
GROUP BY measured.variable
ORDER BY measured.variable;
