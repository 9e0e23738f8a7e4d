-- The size of each map of a compare run, and how much of it lies in the land use.
CREATE OR REPLACE VIEW hotspot.precisions AS
SELECT
    run.name AS run,  -- The run's name.
    measured.map,  -- The map's run.
    measured.hot_cells,  -- Its hot cells.
    measured.land_use,  -- The land-use layer, if one was given.
    measured.cells_inside,  -- The hot area inside that layer, in cells.
    measured.cells_outside,  -- The hot area outside it, in cells.
    measured.cells_inside / nullif(measured.hot_cells, 0) AS precision  -- The share inside.
FROM hotspot_store.precisions AS measured
JOIN hotspot_store.items AS run ON run.id = measured.run_id;
