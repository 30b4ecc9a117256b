// Sorts a `table.rc-sortable` by the column whose heading is tapped.
function sortTable(table) {
  if (!table.order) return;
  const { column, sign } = table.order;
  const key = (row) => row.cells[column].dataset.sort ?? row.cells[column].textContent;
  const compare = (a, b) => a - b || a.localeCompare(b, undefined, { numeric: true });
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((a, b) => sign * compare(key(a), key(b))));
  for (const heading of table.tHead.rows[0].cells) {
    const direction = sign > 0 ? "ascending" : "descending";
    heading.ariaSort = heading.cellIndex === column ? direction : null;
  }
}

document.addEventListener("click", ({ target }) => {
  const heading = target.closest(".rc-sortable thead th:has(> button)");
  if (!heading) return;
  const table = heading.closest("table");
  table.order = { column: heading.cellIndex, sign: heading.ariaSort === "ascending" ? -1 : 1 };
  sortTable(table);
});
