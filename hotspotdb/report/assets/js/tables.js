/** Returns the function that fills the table with the records that match a choice: the largest, or the latest. */
function tablePainter(figure, block) {
  return (choice, datasets) => {
    const fields = block.follows.filter((name) => name !== "category");
    const matching = datasets[block.dataset].filter((record) => fields.every((name) => record[name] === choice[name]));
    const by = block.largest_first;
    const shown = by ? matching.sort((one, other) => other[by] - one[by]).slice(0, block.most_rows) : matching.slice(-block.most_rows);
    const rows = shown.map((record) => tableRow(block.columns.map(([field, , form]) => [record[field], form])));
    figure.querySelector("tbody").replaceChildren(...(rows.length ? rows : [tableRow([["None"]])]));
  };
}

