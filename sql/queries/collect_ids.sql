CREATE TEMPORARY TABLE new_ids AS
SELECT DISTINCT trim(split_part(attribute_values, chr(31), %(position)s)) AS value
FROM hotspot_store.events
WHERE segment_id = %(newer_segment)s AND id BETWEEN %(newer_first)s AND %(newer_last)s
