-- The footprint of each cluster of patterns: the cells in which any of its patterns holds.
CREATE OR REPLACE VIEW hotspot.cluster_cells AS
SELECT
    member.id,  -- A unique id.
    run.name AS run,  -- The run's name.
    member.cluster,  -- The cluster's number.
    member.cell_id,  -- The cell's id in cells.
    cell.geom  -- The cell.
FROM hotspot_store.cluster_cells AS member
JOIN hotspot_store.runs ON runs.id = member.run_id
JOIN hotspot_store.items AS run ON run.id = runs.id AND run.kind = 'run'
JOIN hotspot_store.cells AS cell ON cell.grid_id = runs.grid_id AND cell.id = member.cell_id;
