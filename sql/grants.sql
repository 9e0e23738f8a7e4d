-- The functions run with their caller's rights, so analysts read the store as well as the views.
GRANT USAGE ON SCHEMA hotspot, hotspot_store TO {analyst};
GRANT SELECT ON {relations} TO {analyst};
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA hotspot, hotspot_store TO {analyst};
ALTER DEFAULT PRIVILEGES IN SCHEMA hotspot, hotspot_store GRANT SELECT ON TABLES TO {analyst};
ALTER DEFAULT PRIVILEGES IN SCHEMA hotspot, hotspot_store GRANT EXECUTE ON FUNCTIONS TO {analyst};
