INSERT INTO hotspot_store.circles (
    fit_id, center_x, center_y, radius_m, reliability, events, density_ratio, p_value, is_hot, overlaps_another,
    shape, geom
)
SELECT fit_id, center_x, center_y, radius_m, reliability, events, density_ratio, p_value, is_hot, overlaps_another,
    drawn.shape, ST_Transform(drawn.shape, 4326)
FROM new_circles, LATERAL (
    SELECT hotspot_store.circle_shape(center_x, center_y, radius_m, %(srid)s::integer) AS shape OFFSET 0
) AS drawn
