-- ST_Union, without the full overlay that it spends even on one geometry.
CREATE OR REPLACE FUNCTION hotspot_store.union_of(shapes geometry[]) RETURNS geometry
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
RETURN CASE WHEN cardinality(shapes) = 1 THEN shapes[1] ELSE ST_Union(shapes) END;
