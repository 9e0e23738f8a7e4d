-- A circle as a 128-gon of the same area. Its outline is never further off than 0.02% of the radius.
CREATE OR REPLACE FUNCTION hotspot_store.circle_shape(x float8, y float8, radius float8, srid integer)
RETURNS geometry
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ST_Buffer(ST_Point(x, y, srid), radius * sqrt((pi() / 64) / sin(pi() / 64)), 'quad_segs=32');
