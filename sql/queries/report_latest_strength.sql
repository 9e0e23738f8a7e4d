SELECT category, area, events, previous_events, change
FROM hotspot.strength
WHERE run = %(run)s AND frame_start = %(latest)s
ORDER BY area, category
