UPDATE hotspot_store.sources
SET replaced = replaced + %(events)s, replaced_located = replaced_located + %(located)s
WHERE id = %(id)s
