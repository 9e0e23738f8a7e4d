const STYLES = {
  hot: { className: "hot", color: styled("hot"), weight: 1.5, fillOpacity: 0.42 },
  other: { className: "overlaid", color: styled("cool"), weight: 1.5, fillOpacity: 0.3 },
  quiet: { className: "quiet", color: styled("not-hot"), weight: 1, dashArray: "3 3", fillOpacity: 0 },
  event: { className: "event", color: styled("ink"), weight: 0, radius: 2, fillOpacity: 0.7 },
};

/** Returns the function that draws the circles of a choice. */
function explorerPainter(figure, block, report, controls) {
  let describeArea;
  const map = baseMap(figure.querySelector(".map"), block.outlines, report.tiles, (name) => describeArea(name));
  const marks = L.layerGroup().addTo(map);
  return (choice, datasets) => {
    const inFrame = (name, frame = choice.frame) => datasets[name].filter((record) => record.frame === frame);
    const isOverlaid = choice.overlay && choice.overlay !== choice.frame;
    const circles = inFrame("circles");
    const layers = [
      ["quiet", "Circle that is not significant", isOverlaid ? [] : circles.filter((circle) => !circle.is_hot)],
      ["other", `Hot spot in ${choice.overlay}`, isOverlaid ? inFrame("circles", choice.overlay).filter((circle) => circle.is_hot) : []],
      ["hot", `Hot spot in ${choice.frame}`, circles.filter((circle) => circle.is_hot)],
      ["event", "Place of an event", inFrame("events")],
    ].filter(([, , records]) => records.length);
    map.closePopup();
    marks.clearLayers();
    for (const [style, , records] of layers) {
      records.forEach((record) => marks.addLayer(style === "event" ? eventMark(record) : circleMark(record, STYLES[style])));
    }
    figure.querySelector(".key").replaceChildren(...layers.reverse().map(([style, label]) => keyEntry(STYLES[style], label)));
    figure.querySelector(".status").textContent = status(controls.frames.find((each) => each.frame === choice.frame), inFrame("totals")[0]);
    describeArea = (name) => areaDetails(name, inFrame("strength").find((record) => record.area === name));
  };
}

function circleMark(circle, style) {
  return L.circle([circle.latitude, circle.longitude], { ...style, radius: circle.radius_m }).bindPopup(() =>
    details(`${circle.is_hot ? "Hot spot" : "Not significant"}, ${circle.frame}`, [
      ["Centred in", circle.area],
      ["Events", circle.events, "whole"],
      ["Radius, in metres", circle.radius_m, "whole"],
      ["Times the average density", circle.density_ratio, "tenths"],
      ["Reliability", circle.reliability, "hundredths"],
      ["Centre", `${circle.latitude}, ${circle.longitude}`],
    ]));
}

function eventMark(place) {
  return L.circleMarker([place.latitude, place.longitude], STYLES.event)
    .bindPopup(() => details(place.frame, [["Events at this place", place.events, "whole"]]));
}

function areaDetails(name, record) {
  return details(name, !record ? [] : [
    [`Events in ${record.frame}`, record.events, "whole"],
    ["Change", record.change],
    ["Strength", record.strength, "percent"],
    ["Under hot spots", record.hot_strength, "percent"],
    ["Reliability", record.reliability, "hundredths"],
  ]);
}

function details(title, rows) {
  const lines = rows.map(([label, value, form]) => tableRow([[label], [value, form]]));
  lines.forEach((line) => line.lastChild.classList.remove("words"));
  return element("div", element("strong", title), element("table", ...lines));
}

function keyEntry(style, label) {
  const swatch = element("span");
  swatch.className = `swatch ${style.className}`;
  return element("li", swatch, label);
}

function status(frame, totals) {
  const count = (number, noun) => `${formatted(number, "whole")} ${noun}${number === 1 ? "" : "s"}`;
  return [
    `${count(totals.events, "event")}: ${totals.circles === null ? "too few for a map" : count(totals.hot_circles, "hot spot")}.`,
    frame.state === "part" ? "The data covers only part of this frame." : "",
    frame.moved ? "Most events moved to new points around this time." : "",
  ].join(" ");
}

