// Names from the data reach the page only through these, and so only as text.

const decimals = (digits, style) => new Intl.NumberFormat("en", { style, minimumFractionDigits: digits, maximumFractionDigits: digits });
const NUMBER_FORMATS = { whole: decimals(0), tenths: decimals(1), hundredths: decimals(2), percent: decimals(1, "percent") };

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function formatted(value, form) {
  if (value === null || value === undefined) return "–";
  return form ? NUMBER_FORMATS[form].format(value) : String(value);
}

/** A cell is [value, number format]. One without a format holds words. */
function tableRow(cells) {
  return element("tr", ...cells.map(([value, form]) => {
    const cell = element("td", formatted(value, form));
    cell.classList.toggle("words", !form);
    return cell;
  }));
}

function styled(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

