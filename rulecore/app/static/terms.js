// Shows a term's meaning on hover, focus or tap.
{
  const tip = Object.assign(document.createElement("div"), {
    id: "rc-tip",
    role: "tooltip",
    hidden: true,
  });
  document.getElementById("content").append(tip);

  const explain = ({ target }) => {
    const term = target.closest?.(".rc-term");
    tip.hidden = !term;
    if (!term) return;
    tip.textContent = term.dataset.meaning;
    term.setAttribute("aria-describedby", tip.id);
    const { left, bottom } = term.getBoundingClientRect();
    tip.style.left = `${Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${bottom + scrollY + 6}px`;
  };
  for (const type of ["mouseover", "focusin", "click"]) document.addEventListener(type, explain);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && (tip.hidden = true));
}
