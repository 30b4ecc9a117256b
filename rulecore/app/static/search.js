// Searches `SECTIONS` as the reader types.
{
  const dialog = document.getElementById("rc-search");
  const [box, list, status] = ["input", "ol", "[role=status]"].map((s) => dialog.querySelector(s));
  const index = new MiniSearch({ fields: ["title", "names", "text"] });
  index.addAll(SECTIONS.map((section, id) => ({ id, ...section })));

  const options = {
    boost: { title: 4, names: 4 },
    boostDocument: (id) => SECTIONS[id].weight,
    prefix: (word) => word.length > 2,
    combineWith: "AND",
  };
  const find = (query) => {
    const allWords = (text) => ({ combineWith: "AND", queries: [text] });
    const spellings = {
      combineWith: "OR",
      queries: [query, query.replaceAll(" ", "")].map(allWords),
    };
    // Looser and looser, so that a near miss never outranks what was typed.
    for (const looser of [{}, { fuzzy: 1 }, { fuzzy: 2 }, { fuzzy: 1, combineWith: "OR" }]) {
      const hits = index.search(looser.combineWith ? query : spellings, { ...options, ...looser });
      if (hits.length) return hits.slice(0, 8);
    }
    return [];
  };

  const item = ({ id }) => {
    const { page, anchor, title, chapter } = SECTIONS[id];
    const link = document.createElement("a");
    link.href = `${dialog.dataset.root}${page.slice(1)}${dialog.dataset.suffix}#${anchor}`;
    link.append(title, Object.assign(document.createElement("small"), { textContent: chapter }));
    const row = document.createElement("li");
    row.append(link);
    return row;
  };

  const update = () => {
    const query = box.value.trim().slice(0, 80);
    list.replaceChildren(...(query ? find(query) : []).map(item));
    status.textContent = query && !list.children.length ? "Nothing in the book matches that." : "";
  };
  box.addEventListener("input", update);
  update();

  dialog.addEventListener("keydown", (event) => {
    const stops = [box, ...list.querySelectorAll("a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) stops[stops.indexOf(document.activeElement) + move]?.focus();
    else if (event.key === "Enter" && event.target === box) stops[1]?.click();
    else return;
    event.preventDefault();
  });
}
