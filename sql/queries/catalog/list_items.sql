SELECT item.kind, item.name,
    CASE item.kind
        WHEN 'dataset' THEN (
            SELECT format(
                '%s events, %s',
                to_char(coalesce(sum(located + without_location - replaced), 0), 'FM9,999,999,990'),
                coalesce(
                    to_char(min(first_at), 'YYYY-MM') || ' to ' || to_char(max(last_at), 'YYYY-MM'),
                    'no dates'
                )
            )
            FROM hotspot_store.sources
            WHERE dataset_id = item.id AND replaced < located + without_location
        )
        WHEN 'layer' THEN (
            SELECT to_char(count(*), 'FM99,999,990 ')
                || replace(rtrim(layers.kind, 's'), 'street', 'street segment')
                || CASE WHEN count(*) = 1 THEN '' ELSE 's' END
            FROM hotspot_store.layers JOIN hotspot_store.features ON layer_id = layers.id
            WHERE layers.id = item.id
            GROUP BY layers.kind
        )
        WHEN 'grid' THEN (
            SELECT to_char(cells, 'FM99,999,990') || CASE cell_shape
                WHEN 'street' THEN ' street segments'
                WHEN 'hexagon' THEN format(' hexagons of %s m', cell_size_m)
                ELSE format(' cells of %s m', cell_size_m)
            END
            FROM hotspot_store.grids WHERE id = item.id
        )
        WHEN 'variable' THEN (SELECT definition FROM hotspot_store.variables WHERE id = item.id)
        ELSE (
            SELECT format('%s of %s', kind, coalesce(
                parameters ->> 'target',
                parameters ->> 'dataset',
                jsonb_array_length(parameters -> 'maps') || ' maps'
            ))
            FROM hotspot_store.runs WHERE id = item.id
        )
    END AS content,
    CASE WHEN item.is_stale THEN 'stale' ELSE '' END AS state
FROM hotspot.catalog AS item
