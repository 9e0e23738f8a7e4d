WITH steps AS MATERIALIZED (
    SELECT fit.id,
        (SELECT ST_Union(shape) FROM hotspot_store.circles WHERE fit_id = fit.previous_id AND is_hot) AS before,
        (SELECT ST_Union(shape) FROM hotspot_store.circles WHERE fit_id = fit.id AND is_hot) AS after
    FROM hotspot_store.fits AS fit
    WHERE fit.run_id = %(run_id)s AND fit.previous_id IS NOT NULL
), ground AS MATERIALIZED (
    SELECT id, kind, ST_Multi(ST_CollectionExtract(shape, 3)) AS shape
    FROM steps, LATERAL (VALUES
        ('persisted', ST_Intersection(before, after)),
        ('appeared', coalesce(ST_Difference(after, before), after)),
        ('vanished', coalesce(ST_Difference(before, after), before))
    ) AS split (kind, shape)
)
INSERT INTO hotspot_store.transitions (fit_id, kind, area_m2, geom)
SELECT id, kind, ST_Area(shape), ST_Multi(ST_MakeValid(ST_Transform(shape, 4326), 'method=structure'))
FROM ground
WHERE ST_Area(shape) > 0.01
