// Runs in the page, so that timings leave out the cost of driving the browser.
{
  const first = (selector) => document.querySelector(selector);
  const chartShape = () =>
    [...(first(".rc-calculator .rc-chart")?.querySelectorAll(".mark-rect path") ?? [])]
      .map((bar) => bar.getAttribute("d"))
      .join();

  const when = (happened) =>
    new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`Timed out: ${happened}`)), 60000);
      const check = () => {
        if (!happened()) return;
        observer.disconnect();
        clearInterval(timer);
        resolve(performance.now());
      };
      const observer = new MutationObserver(check);
      const timer = setInterval(check, 20);
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });

  const controls = () => first(".rc-calculator").querySelectorAll("input, select, button");
  const shown = (element) => element?.checkVisibility({ visibilityProperty: true });
  globalThis.probe = {
    readable: when(
      () => shown(first("h1")) && shown(first(".rc-result")) && first(".rc-result").textContent,
    ),
    // The first calculator has its chart, and a control that Python is listening to.
    working: when(() => chartShape() && [...controls()].some(shown)),

    async redraw(skill) {
      const [box, before] = [first(".rc-input-skill input"), chartShape()];
      const redrawn = when(() => chartShape() && chartShape() !== before);
      const start = performance.now();
      box.value = skill;
      for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
      return (await redrawn) - start;
    },

    async search(query) {
      const box = first("#rc-search input");
      const start = performance.now();
      box.value = query;
      box.dispatchEvent(new Event("input"));
      first("#rc-search").getBoundingClientRect();
      return performance.now() - start;
    },
  };
}
