// Puts the notebook's outputs in their places, and swaps each preview for the real thing.
function placeOutputs() {
  const key = document.querySelector("[data-gm-key]")?.dataset.gmKey;
  if (key) localStorage.setItem("rulecore:gm", key);
  for (const output of document.querySelectorAll(".rc-live")) {
    document.querySelector(`.rc-slot[data-cell="${output.dataset.cell}"]`)?.append(output);
  }
}

// Voilà would poll for each widget's model ten times a second, and give up after two seconds.
// Drawing them as soon as the models have arrived is quicker, and cannot be too late.
async function drawWidgets({ widgetManager: manager }) {
  if (!manager) return connection.lose();
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  for (const place of document.querySelectorAll("[data-model]")) {
    const { luminoWidget } = await manager.create_view(await manager.get_model(place.dataset.model));
    luminoWidget.constructor.attach(luminoWidget, place);
  }
}

Object.defineProperty(globalThis, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(globalThis, "jupyterapp", { value: app });
    drawWidgets(app);
  },
});

{
  // anywidget abandons a widget that is not ready in two seconds, which a slow phone can miss.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 60000 : ms);
}

{
  const linked = new URLSearchParams(location.search).get("rule");
  // Calculators grow as they come alive, so hold the linked place until the reader takes over.
  let target = document.getElementById(linked ?? decodeURIComponent(location.hash.slice(1)));
  target?.scrollIntoView();
  for (const type of ["wheel", "pointerdown", "keydown", "input"]) addEventListener(type, () => (target = null));
  new ResizeObserver(() => target?.scrollIntoView()).observe(document.getElementById("content"));

  document.addEventListener("rulecore:opened", (event) => {
    event.target.closest(".rc-slot")?.querySelector(".rc-preview")?.remove();
  });
  // Once the reader changes what a link gave, a reload must keep the change and not the link.
  document.addEventListener("rulecore:edited", ({ detail: rule }) => {
    if (rule === linked) history.replaceState(null, "", `${location.pathname}#${rule}`);
  });
}
