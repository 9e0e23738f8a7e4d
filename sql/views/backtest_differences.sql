-- One method's mean hit rate less another's, with its uncertainty.
CREATE OR REPLACE VIEW hotspot.backtest_differences AS
SELECT
    run.name AS run,  -- The run's name.
    pair.method,  -- One method.
    pair.baseline,  -- The method that it is compared with.
    pair.coverage,  -- The share of the area that was flagged.
    pair.difference,  -- The difference in hit rate, over the scored frames.
    pair.low,  -- The low end of its 95% interval.
    pair.high  -- The high end. An interval that holds 0 does not tell the methods apart.
FROM hotspot_store.backtest_differences AS pair
JOIN hotspot_store.items AS run ON run.id = pair.run_id;
