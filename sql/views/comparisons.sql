-- Agreement between the maps of a compare run. Each pair is here both ways round.
CREATE OR REPLACE VIEW hotspot.comparisons AS
SELECT
    run.name AS run,  -- The run's name.
    pair.map_a,  -- One map's run.
    pair.map_b,  -- The other's.
    pair.shared_cells,  -- Cells that are hot in both.
    pair.kappa  -- Cohen's kappa. NULL when neither map has a hot cell, or both are hot everywhere.
FROM hotspot_store.comparisons AS pair
JOIN hotspot_store.items AS run ON run.id = pair.run_id;
