-- Lets a SQL function raise an error.
CREATE OR REPLACE FUNCTION hotspot_store.refuse(message text) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE EXCEPTION USING MESSAGE = message, ERRCODE = 'invalid_parameter_value';
END
$$;
