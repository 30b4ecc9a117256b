// The page's own furniture: theme, contents drawer and the way into search.
{
  const page = document.documentElement;
  const menu = document.getElementById("rc-menu");
  const contents = document.getElementById("rc-contents");
  const dialog = document.getElementById("rc-search");

  document.getElementById("rc-theme").onclick = () => {
    page.dataset.theme = page.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("rulecore:theme", page.dataset.theme);
  };

  const showContents = (open) => {
    menu.ariaExpanded = open;
    contents.classList.toggle("rc-open", open);
    if (open) (contents.querySelector("[aria-current]") ?? contents.querySelector("a")).focus();
  };
  menu.onclick = () => showContents(menu.ariaExpanded !== "true");
  document.getElementById("content").addEventListener("click", () => showContents(false));
  const here = contents.querySelector("[aria-current]");
  if (here) contents.scrollTop = here.offsetTop - innerHeight / 2;

  // For someone who has joined a table, the Play door leads back to their own screen.
  if (localStorage.getItem("rulecore:join") && !localStorage.getItem("rulecore:gm")) {
    for (const door of document.querySelectorAll(
      'a[href="/play/game-master"]:not(#rc-contents li a)',
    )) {
      door.href = "/play/player";
    }
  }

  let searchScript;
  const openSearch = () => {
    searchScript ??= document.head.appendChild(
      Object.assign(document.createElement("script"), { src: dialog.dataset.script }),
    );
    dialog.showModal();
    dialog.querySelector("input").select();
  };
  document.getElementById("rc-find").onclick = openSearch;
  dialog.onclick = (event) =>
    (event.target === dialog || event.target.closest("a")) && dialog.close();

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") showContents(false);
    if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    openSearch();
  });
}
