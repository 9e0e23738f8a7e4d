// What the maps that pan and zoom share.

function baseMap(container, bounds, tiles) {
  // The wheel and one finger scroll the page, until the reader clicks on the map.
  const map = L.map(container, { zoomSnap: 0.1, maxZoom: 19, scrollWheelZoom: false, dragging: !L.Browser.mobile, attributionControl: false });
  map.fitBounds(bounds, { padding: [12, 12], animate: false });
  map.once("click popupopen zoomanim", () => [map.scrollWheelZoom, map.dragging].forEach((handler) => handler.enable()));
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

function mapLabel(place, text, options) {
  return L.tooltip(place, { permanent: true, direction: "center", opacity: 1, ...options }).setContent(element("span", text));
}

function rankLabel(place, rank) {
  return mapLabel(place, rank, { className: "rank", offset: [12, -12] });
}

function keyEntry({ color, fillOpacity, dashArray, square, radius }, label) {
  const swatch = element("span");
  swatch.className = "swatch";
  Object.assign(swatch.style, {
    color,
    background: `color-mix(in srgb, ${color} ${fillOpacity * 100}%, white)`,
    borderStyle: dashArray ? "dashed" : "solid",
    borderRadius: square ? "0" : "50%",
    scale: radius ? "0.4" : "1",
  });
  return element("li", swatch, label);
}

