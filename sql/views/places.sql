-- Points, lines or polygons, such as stations or parks.
CREATE OR REPLACE VIEW hotspot.places AS
SELECT
    place.id,  -- A unique id.
    layer.name AS layer,  -- The layer's name.
    place.name,  -- The place's name.
    place.attributes,  -- The file's fields.
    place.geom  -- Its point, line or outline.
FROM hotspot_store.places AS place
JOIN hotspot_store.items AS layer ON layer.id = place.layer_id;
