-- The time frames of each run, gaps included.
CREATE OR REPLACE VIEW hotspot.frames AS
SELECT
    run.name AS run,  -- The run's name.
    frame.frame_start,  -- The first day of the frame.
    frame.frame_end,  -- Its last day.
    frame.label,  -- Its short name, such as 2024 Q3.
    frame.covered_share,  -- The share of its days that the data covers.
    frame.covered_share > 0 AND frame.covered_share < 1 AS is_partial,  -- Whether the data covers only part of it.
    frame.covered_share = 0 AS is_gap,  -- Whether there is no data for it.
    frame.points_moved  -- Whether most events moved to new points during this frame or the one before.
FROM hotspot_store.run_frames AS frame
JOIN hotspot_store.items AS run ON run.id = frame.run_id;
