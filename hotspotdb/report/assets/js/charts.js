const PNG_SCALE = 4;
// Level 1 logs errors alone: Vega warns of every layer that a choice leaves empty.
const EMBEDDING = { renderer: "svg", actions: false, defaultStyle: false, logLevel: 1 };

/** Returns the function that draws the chart for a choice of category, frame and area. */
function chartPainter(figure, block, report) {
  let drawn, specOf;
  for (const button of figure.querySelectorAll(".save button")) {
    button.addEventListener("click", () => saveChart(figure, block.title, specOf(), button.value));
  }
  return async (choice, datasets) => {
    const params = Object.entries(choice).map(([name, value]) => ({ name, value }));
    specOf = () => ({ ...block.spec, params: [...params, ...(block.spec.params ?? [])], datasets, config: report.theme });
    // Drawn aside and then swapped in, so that the page does not jump.
    const fresh = await vegaEmbed(element("div"), specOf(), EMBEDDING);
    figure.querySelector(".drawing").replaceChildren(fresh.view.container());
    drawn?.finalize();
    drawn = fresh;
  };
}

async function saveChart(figure, text, spec, form) {
  const subtitle = figure.querySelector(".scope").textContent || figure.closest("section").querySelector("h2").textContent;
  const titled = await vegaEmbed(element("div"), { ...spec, title: { text, subtitle }, padding: 14 }, EMBEDDING);
  const href = await titled.view.toImageURL(form, form === "png" ? PNG_SCALE : 1);
  Object.assign(element("a"), { href, download: `${text} - ${subtitle}.${form}` }).click();
  titled.finalize();
}

