-- Which districts have hot spots that are new or growing?
SELECT district.name AS district, count(*) AS cells, sum(map.value) AS events
FROM hotspot.map_cells AS map
JOIN hotspot.areas AS district ON ST_Intersects(district.geom, ST_Centroid(map.geom))
WHERE map.run = 'demo-trends'
    AND map.trend_class IN ('new hot spot', 'consecutive hot spot', 'intensifying hot spot')
    AND district.layer = 'demo-districts'
GROUP BY district.name
ORDER BY cells DESC, district;
