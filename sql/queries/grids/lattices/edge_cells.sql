SELECT id, inside_share FROM hotspot_store.cells WHERE grid_id = %(grid_id)s AND inside_share < 1
