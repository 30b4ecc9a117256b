// Runs before the first paint: picks the theme, and takes keys out of the address bar.
{
  const dark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.documentElement.dataset.theme =
    localStorage.getItem("rulecore:theme") ?? (dark ? "dark" : "light");
  const url = new URL(location);
  for (const key of ["gm", "join"]) {
    if (url.searchParams.has(key))
      localStorage.setItem(`rulecore:${key}`, url.searchParams.get(key));
  }
  for (const key of ["gm", "join", "token"]) url.searchParams.delete(key);
  if (url.href !== location.href) history.replaceState(null, "", url);
}
