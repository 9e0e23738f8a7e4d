const PAINTERS = { chart: chartPainter, table: tablePainter, explorer: explorerPainter, streetMap: streetMapPainter };

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function fillControls(selects, controls) {
  const frames = controls.frames.filter((each) => each.state !== "no data").reverse();
  const frameOptions = () => frames.map(({ frame, state }) => new Option(state === "part" ? `${frame} (part)` : frame, frame));
  selects.category.append(...controls.categories.map((name) => new Option(name, name)));
  selects.area.append(...controls.areas.map((name) => new Option(name, name)));
  selects.frame.append(...frameOptions());
  selects.overlay.append(new Option("nothing", ""), ...frameOptions());
  selects.category.value = controls.opening_category;
  selects.frame.value = controls.opening_frame;
  selects.area.value = controls.opening_areas[controls.opening_category];
}

/** Draws a section, and again whatever follows a control when that changes. */
async function showSection(root, section, report) {
  const selects = Object.fromEntries([...root.querySelectorAll("select")].map((select) => [select.name, select]));
  if (section.controls) fillControls(selects, section.controls);
  const parts = [...root.querySelectorAll("[data-block]")].map((figure) => {
    const block = section.blocks[figure.dataset.block];
    return { figure, follows: block.follows, paint: PAINTERS[figure.dataset.kind](figure, block, report, section.controls) };
  });
  async function paint(changed) {
    root.ariaBusy = "true";
    const choice = Object.fromEntries(Object.entries(selects).map(([name, select]) => [name, select.value]));
    const datasets = { ...section.datasets, ...section.controls?.datasets[choice.category] };
    for (const part of parts.filter(({ follows }) => !changed || follows.includes(changed))) {
      part.figure.querySelector(".scope")?.replaceChildren(part.follows.map((name) => choice[name]).filter(Boolean).join(" · "));
      await part.paint(choice, datasets);
      await new Promise((resume) => setTimeout(resume));  // lets the browser show it, and answer the reader
    }
    root.ariaBusy = "false";
  }
  let painting = paint();
  root.addEventListener("change", ({ target }) => { painting = painting.then(() => paint(target.name)); });
  await painting;
}

const report = await unpack(document.getElementById("payload").textContent);
for (const [position, root] of document.querySelectorAll("section.run").entries()) {
  await showSection(root, report.sections[position], report);
}
document.body.dataset.drawn = "";
