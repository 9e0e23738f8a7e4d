-- The functions run with their caller's rights, so analysts read the store as well as the views.
GRANT USAGE ON SCHEMA hotspot, hotspot_store TO {analyst};
GRANT SELECT ON ALL TABLES IN SCHEMA hotspot, hotspot_store TO {analyst};
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA hotspot, hotspot_store TO {analyst};
