-- How few cells hold how many of the events behind a kde, trends, forecast or backtest run.
CREATE OR REPLACE VIEW hotspot.concentration AS
SELECT
    run.name AS run,  -- The run's name.
    point.cell_share,  -- A share of the cells, the busiest first.
    point.event_share  -- The share of the events that they hold.
FROM hotspot_store.concentration AS point
JOIN hotspot_store.items AS run ON run.id = point.run_id;
