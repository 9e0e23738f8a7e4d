/** A grid run's cells over the street map. No control changes it, so it is drawn at once. */
function streetMapPainter(figure, block, report) {
  const map = baseMap(figure.querySelector(".map"), block.bounds, report.tiles);
  const renderer = L.canvas();
  for (const { label, colour, strips } of block.classes) {
    L.polygon(strips.map((ring) => [ring]), { renderer, stroke: false, color: colour, fillOpacity: 0.65 })
      .bindPopup(element("span", label)).addTo(map);
    figure.querySelector(".key").prepend(keyEntry({ color: colour, fillOpacity: 0.65, square: true }, label));
  }
  block.places.forEach((place, position) => rankLabel(place, position + 1).addTo(map));
  return () => {};
}

