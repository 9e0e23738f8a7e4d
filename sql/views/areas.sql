-- Named polygons, such as police districts.
CREATE OR REPLACE VIEW hotspot.areas AS
SELECT
    area.id,  -- A unique id.
    layer.name AS layer,  -- The layer's name.
    area.name,  -- The area's name.
    area.attributes,  -- The file's fields.
    area.geom  -- Its outline.
FROM hotspot_store.areas AS area
JOIN hotspot_store.items AS layer ON layer.id = area.layer_id;
