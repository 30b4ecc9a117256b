// Keeps a calculator's inputs in the browser, and dims its answer while it lags behind them.
const STORE = "rulecore:";
const UNNOTICED_LAG_MS = 150;

function remember(key, value) {
  if (value === null) localStorage.removeItem(STORE + key);
  else localStorage.setItem(STORE + key, value);
}

function remembered() {
  const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(STORE));
  return Object.fromEntries(ours.map(([key, value]) => [key.slice(STORE.length), value]));
}

function watchInputs(model, calculator) {
  let dimming;
  function check(edited) {
    const answered = model.get("typed");
    const typed = { ...answered };
    for (const name in typed) {
      const box = calculator.querySelector(`.rc-input-${name} :is(input, select)`);
      if (box) typed[name] = box.type === "checkbox" ? (box.checked ? "yes" : "no") : box.value;
    }
    if (JSON.stringify(typed) !== JSON.stringify(answered)) {
      dimming ??= setTimeout(() => calculator.classList.add("rc-behind"), UNNOTICED_LAG_MS);
    } else {
      dimming = clearTimeout(dimming);
      calculator.classList.remove("rc-behind");
    }
    // From the boxes, not from Python, so that what is typed while disconnected is kept too.
    if (!edited) return;
    const rule = model.get("rule_id");
    remember(`inputs:${rule}`, JSON.stringify(typed));
    document.dispatchEvent(new CustomEvent("rulecore:edited", { detail: rule }));
  }
  calculator.addEventListener("input", ({ target }) => target.closest(".rc-form") && check(true));
  model.on("change:typed", () => {
    const edited = calculator.querySelector(".rc-form") !== null;
    setTimeout(() => check(edited));
  });
}

// Arrow keys work the steppers of a number.
document.addEventListener(
  "keydown",
  (event) => {
    const stepper = { ArrowDown: 0, ArrowUp: 1 }[event.key];
    const row = event.target.closest?.(".rc-number");
    if (stepper === undefined || !row) return;
    event.preventDefault();
    row.querySelectorAll(".rc-step")[stepper].click();
  },
  { capture: true },
); // A text widget keeps its keys from bubbling.
