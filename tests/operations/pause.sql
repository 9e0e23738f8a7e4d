-- Makes a command wait for this session when it marks an item as changed or finished.
CREATE OR REPLACE FUNCTION public.pause() RETURNS trigger LANGUAGE plpgsql
AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
CREATE OR REPLACE TRIGGER pause AFTER UPDATE ON hotspot_store.items EXECUTE FUNCTION public.pause();
SELECT pg_advisory_lock(1);
