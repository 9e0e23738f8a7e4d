-- Areas and places alike, for the jobs that take either kind of layer.
CREATE OR REPLACE VIEW hotspot_store.features AS
SELECT layer_id, name, attributes, geom::geometry FROM hotspot_store.areas
UNION ALL
SELECT layer_id, name, attributes, geom::geometry FROM hotspot_store.places;
