SELECT cell_id FROM hotspot_store.map_cells WHERE run_id = %(run_id)s AND is_hot
