// Draws each of the notebook's widgets in its place, and swaps its preview for it when it is ready.
{
  const key = document.querySelector("[data-gm-key]")?.dataset.gmKey;
  if (key) localStorage.setItem("rulecore:gm", key);
  for (const place of document.querySelectorAll(".rc-live")) {
    document.querySelector(`.rc-slot[data-cell="${place.dataset.cell}"]`).append(place);
    widgetManager.draw(place.dataset.model, place);
  }
}

{
  const linked = new URLSearchParams(location.search).get("rule");
  // Calculators grow as they come alive, so hold the linked place until the reader takes over.
  let target = document.getElementById(linked ?? decodeURIComponent(location.hash.slice(1)));
  target?.scrollIntoView();
  for (const type of ["wheel", "pointerdown", "keydown", "input"])
    addEventListener(type, () => (target = null));
  new ResizeObserver(() => target?.scrollIntoView()).observe(document.getElementById("content"));

  document.addEventListener("rulecore:opened", (event) => {
    event.target.closest(".rc-slot")?.querySelector(".rc-preview")?.remove();
  });
  // Once the reader changes what a link gave, a reload must keep the change and not the link.
  document.addEventListener("rulecore:edited", ({ detail: rule }) => {
    if (rule === linked) history.replaceState(null, "", `${location.pathname}#${rule}`);
  });
}
