// Panels on the screen open at once. The rest take turns, nearest first, with a pause after each,
// so that they never hold up a tap.
const PAUSE_MS = 120;
const unopened = new Map();
let opening = Promise.resolve();

async function openNow(el) {
  const open = unopened.get(el);
  if (!unopened.delete(el)) return;
  await open();
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
}

function openNearest() {
  const distance = (el) => Math.abs(el.getBoundingClientRect().top);
  return openNow([...unopened.keys()].sort((a, b) => distance(a) - distance(b))[0]);
}

// Returns a function that gives up the turn.
function openInTurn(el, open) {
  const observer = new IntersectionObserver(([{ isIntersecting }]) => {
    if (isIntersecting) opening = Promise.all([opening, openNow(el)]);
    setTimeout(() => (opening = opening.then(openNearest)));
  });
  unopened.set(el, open);
  observer.observe(el);
  return () => {
    unopened.delete(el);
    observer.disconnect();
  };
}
