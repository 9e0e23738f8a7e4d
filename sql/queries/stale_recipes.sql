-- In an order in which each item comes after its inputs.
SELECT id, kind, name, version, recipe
FROM hotspot_store.items
WHERE id IN (SELECT id FROM hotspot_store.stale_items)
ORDER BY array_position(ARRAY['grid', 'variable', 'run'], kind), recipe ->> 'job' = 'compare_maps', id
