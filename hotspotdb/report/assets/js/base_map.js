/** A Leaflet map of the areas. `describeArea` makes the popup of one from its name. */
function baseMap(container, outlines, tiles, describeArea) {
  // The wheel and one finger scroll the page, until the reader clicks on the map.
  const map = L.map(container, { zoomSnap: 0.1, maxZoom: 19, scrollWheelZoom: false, dragging: !L.Browser.mobile, attributionControl: false });
  map.once("click popupopen zoomanim", () => [map.scrollWheelZoom, map.dragging].forEach((handler) => handler.enable()));
  const areas = L.geoJSON(outlines, {
    style: { color: styled(tiles ? "ink" : "outline"), weight: 1, fillColor: styled("ground"), fillOpacity: tiles ? 0 : 1 },
    onEachFeature: (area, layer) => layer.bindPopup(() => describeArea(area.properties.name)),
  });
  const fit = () => map.invalidateSize().fitBounds(areas.getBounds(), { padding: [12, 12], animate: false });
  fit();
  areas.addTo(map);
  for (const { name, label_at } of outlines.map((area) => area.properties).filter((area) => area.label_at)) {
    L.tooltip(label_at.toReversed(), { permanent: true, direction: "center", className: "area-name" })
      .setContent(element("span", name)).addTo(map);
  }
  L.control.scale().addTo(map);
  if (tiles) {
    L.control.attribution({ prefix: false }).addTo(map);
    L.tileLayer(tiles.origin + tiles.path, { attribution: tiles.credit, maxZoom: 19 }).addTo(map);
  }
  rememberScreenSize(container);
  return map;
}

function rememberScreenSize(container) {
  new ResizeObserver(() => {
    if (matchMedia("print").matches) return;
    container.style.setProperty("--screen-width", `${container.offsetWidth}px`);
    container.style.setProperty("--screen-height", `${container.offsetHeight}px`);
  }).observe(container);
}

