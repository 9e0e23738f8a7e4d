-- The events inside a hotspots run's study area, by weekday and hour.
CREATE OR REPLACE VIEW hotspot.event_times AS
SELECT
    run.name AS run,  -- The run's name.
    times.category,  -- The category of event.
    times.weekday,  -- 1 for Monday to 7 for Sunday. NULL when the data gives no day.
    times.hour,  -- 0 to 23. NULL when the data gives no time.
    times.events  -- How many events.
FROM hotspot_store.event_times AS times
JOIN hotspot_store.items AS run ON run.id = times.run_id;
