-- Every grid.
CREATE OR REPLACE VIEW hotspot.grids AS
SELECT
    grid.id,  -- A unique id.
    item.name,  -- The grid's name.
    grid.boundary,  -- The layer that it covers.
    grid.cell_size_m,  -- The side of a cell, in metres.
    grid.srid,  -- The EPSG code of the metric CRS in which the cells are square.
    grid.cells  -- How many cells it has.
FROM hotspot_store.grids AS grid
JOIN hotspot_store.items AS item USING (id);
