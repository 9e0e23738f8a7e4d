-- A file whose rows have all been replaced is forgotten, so that loading it again brings them back.
DELETE FROM hotspot_store.sources
WHERE dataset_id = %(dataset_id)s AND replaced > 0 AND replaced = located + without_location
