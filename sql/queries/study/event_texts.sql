-- The address or incident number of some selected events.
SELECT id, CASE %(column)s::text WHEN 'address' THEN address ELSE incident END AS text
FROM hotspot_store.selected_events(%(selection)s)
WHERE hotspot_store.is_marked(%(wanted)s, id)
