const STYLES = {
  hot: { className: "hot", color: styled("hot"), weight: 1.5, fillOpacity: 0.45 },
  overlaid: { className: "overlaid", color: styled("cool"), weight: 1.5, fillOpacity: 0.3 },
  quiet: { className: "quiet", color: styled("not-hot"), weight: 1, dashArray: "3 3", fillOpacity: 0 },
  event: { className: "event", color: styled("ink"), weight: 0, radius: 2, fillOpacity: 0.7 },
};
const MANY_AREAS = 100;
// Keeps a hot spot in sight, and within reach of a click, when its circle is under a pixel wide.
const CENTRE_DOT = { className: "centre", radius: 2, weight: 10, opacity: 0, fillOpacity: 1 };

/** Returns the function that draws the circles of a choice. */
function explorerPainter(figure, block, report, controls) {
  let describeArea;
  const map = areaMap(figure.querySelector(".map"), block.outlines, report.tiles, (name) => describeArea(name));
  const marks = L.layerGroup().addTo(map);
  return (choice, datasets) => {
    const inFrame = (name, frame = choice.frame) => datasets[name].filter((record) => record.frame === frame);
    const circlesIn = (frame, isHot) => inFrame("circles", frame).filter((circle) => circle.is_hot === isHot);
    const isOverlaid = choice.overlay && choice.overlay !== choice.frame;
    const layers = [
      isOverlaid
        ? [STYLES.overlaid, `Hot spot in ${choice.overlay}`, circlesIn(choice.overlay, true).flatMap((circle) => circleMarks(circle, STYLES.overlaid))]
        : [STYLES.quiet, "Circle that is not significant", circlesIn(choice.frame, false).flatMap((circle) => circleMarks(circle, STYLES.quiet))],
      [STYLES.hot, `Hot spot in ${choice.frame}: darker has more events`, hotMarks(circlesIn(choice.frame, true))],
      [STYLES.event, "Place of an event", inFrame("events").map(eventMark)],
    ].filter(([, , drawn]) => drawn.length);
    map.closePopup();
    marks.clearLayers();
    layers.flatMap(([, , drawn]) => drawn).forEach((mark) => marks.addLayer(mark));
    inFrame("busiest").forEach((circle) => marks.addLayer(rankLabel([circle.latitude, circle.longitude], circle.rank)));
    figure.querySelector(".key").replaceChildren(...layers.reverse().map(([style, label]) => keyEntry(style, label)));
    figure.querySelector(".status").textContent = status(controls.frames.find((each) => each.frame === choice.frame), inFrame("totals")[0]);
    describeArea = (name) => areaDetails(name, inFrame("strength").find((record) => record.area === name));
  };
}

function areaMap(container, outlines, tiles, describeArea) {
  const areas = L.geoJSON(outlines, {
    style: { className: "area", color: styled(tiles ? "ink" : "outline"), weight: outlines.length > MANY_AREAS ? 0.4 : 1, fillColor: styled("ground"), fillOpacity: tiles ? 0 : 1 },
    onEachFeature: (area, layer) => layer.bindPopup(() => describeArea(area.properties.name)),
  });
  const map = baseMap(container, areas.getBounds(), tiles).addLayer(areas);
  for (const { name, label_at } of outlines.map((area) => area.properties).filter((area) => area.label_at)) {
    mapLabel([label_at[1], label_at[0]], name, { className: "area-name" }).addTo(map);
  }
  return map;
}

function hotMarks(circles) {
  const most = Math.max(...circles.map((circle) => circle.events));
  return circles.flatMap((circle) => circleMarks(circle, { ...STYLES.hot, fillOpacity: 0.12 + 0.55 * circle.events / most }));
}

function circleMarks(circle, style) {
  const centre = [circle.latitude, circle.longitude];
  const dot = circle.is_hot ? [L.circleMarker(centre, { color: style.color, ...CENTRE_DOT })] : [];
  return [L.circle(centre, { ...style, radius: circle.radius_m }), ...dot].map((mark) => mark.bindPopup(() => circleDetails(circle)));
}

function eventMark(place) {
  return L.circleMarker([place.latitude, place.longitude], STYLES.event)
    .bindPopup(() => details(place.frame, [["Events at this place", place.events, "whole"]]));
}

