// Draws a calculator's chart from the rows that Python sends.

// Rows are changed in place where possible, so that Vega moves its shapes and need not remake them.
function changes(present, rows) {
  const change = vega.changeset().remove(present.slice(rows.length));
  rows.forEach((row, at) => {
    if (at >= present.length) change.insert({ ...row });
    else
      for (const field in row)
        if (row[field] !== present[at][field]) change.modify(present[at], field, row[field]);
  });
  return change;
}

function attachChart(model, el, act) {
  const figure = el.appendChild(document.createElement("figure"));
  const caption = figure.appendChild(document.createElement("figcaption"));
  const frame = figure.appendChild(document.createElement("div"));
  figure.className = "rc-plot rc-odds";
  frame.className = "rc-chart";
  frame.role = "img";
  let view, kind, width;

  function draw() {
    const chart = model.get("chart");
    if (!chart.kind) return;
    if (chart.kind !== kind) {
      kind = chart.kind;
      view?.finalize();
      view = new vega.View(vega.parse(CHART_SPECS[kind]), { renderer: "svg", container: frame });
      view.addEventListener("click", (_, item) => {
        const inputs = model.get("chart").sets[item?.datum?.at];
        if (inputs) act("set", inputs);
      });
      frame.role = "img";
    }
    caption.textContent = chart.title;
    frame.ariaLabel = chart.text;
    view.width(width || frame.clientWidth || 600);
    for (const name of ["bars", "labels"])
      view.change(name, changes(view.data(name) ?? [], chart[name]));
    view.run();
  }

  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === width) return;
    width = contentRect.width;
    view?.width(width).run();
  }).observe(frame);
  model.on("change:chart", draw);
  draw();
}
