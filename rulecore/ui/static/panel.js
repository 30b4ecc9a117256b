// The browser's half of `Panel`: patches in Python's HTML, and reports taps and forms.
const DOUBLE_TAP_MS = 500;
const live = new Set();

function patch(root, html) {
  const hadFocus = root.querySelector("[data-focus]");
  const edited = (box) =>
    box.type === "checkbox" || box.type === "radio"
      ? box.checked !== box.defaultChecked
      : box.type !== "hidden" && box.value !== box.defaultValue;
  Idiomorph.morph(root, html, {
    morphStyle: "innerHTML",
    callbacks: {
      // What the user has opened, typed or picked outlives a redraw.
      beforeAttributeUpdated: (name, node, change) =>
        !(name === "open" && change === "remove") &&
        !(
          ["value", "checked"].includes(name) &&
          node.matches("input, textarea") &&
          node.unsent &&
          edited(node)
        ) &&
        !(name === "selected" && node.closest("select").unsent),
      beforeNodeMorphed: (old, fresh) => {
        if (old.name !== fresh.name) old.unsent = false;
        return !old.isEqualNode(fresh);
      },
    },
  });
  root.querySelectorAll(".rc-sortable").forEach(sortTable);
  const wantsFocus = root.querySelector("[data-focus]");
  if (wantsFocus !== hadFocus) wantsFocus?.focus();
}

async function formContent(form, submitter) {
  const fields = JSON.parse(form.dataset.fields ?? "{}");
  const files = [];
  const seen = new Set();
  for (const [name, value] of new FormData(form, submitter)) {
    if (value instanceof File) {
      const limit = Number(form.elements[name].dataset.limit ?? value.size);
      files.push(await value.slice(0, limit + 1).arrayBuffer());
    }
    const text = value.name ?? value;
    fields[name] = seen.has(name) ? `${fields[name]} ${text}` : text;
    seen.add(name);
  }
  return [fields, files];
}

async function copy(button) {
  const link = new URL(button.dataset.copy, location.href).href;
  // Phones reach the book over plain HTTP, where there is no clipboard API.
  if (navigator.clipboard) await navigator.clipboard.writeText(link);
  else {
    const box = button.appendChild(
      Object.assign(document.createElement("textarea"), { value: link }),
    );
    box.select();
    document.execCommand("copy");
    box.remove();
  }
  button.classList.add("rc-copied");
  setTimeout(() => button.classList.remove("rc-copied"), 1500);
}

function save(filename, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: filename }).click();
}

function render(model, el) {
  const root = el.appendChild(document.createElement("div"));
  root.className = "rc-panel";
  const replies = new Map();
  let lastTap = {};

  const request = (message, files = []) =>
    new Promise((resolve) => {
      const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
      replies.set(id, resolve);
      model.send({ ...message, id }, undefined, files);
    });
  const act = (name, fields, files) => request({ type: "act", name, fields }, files);

  // A redraw may put another button under the finger, so a double tap is known by its place.
  function isDoubleTap({ clientX: x, clientY: y, timeStamp: time, target }) {
    const near = x || y ? Math.hypot(x - lastTap.x, y - lastTap.y) < 12 : target === lastTap.target;
    const again =
      near && time - lastTap.time < DOUBLE_TAP_MS && target.textContent === lastTap.text;
    if (!again) lastTap = { x, y, time, target, text: target.textContent };
    return again;
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const { action, fields, append, repeat } = button.dataset;
    if (append) {
      const box = button.form.querySelector("input[type=text]");
      Object.assign(box, { value: `${box.value} ${append}`.trim(), unsent: true });
    } else if (button.dataset.copy) copy(button);
    else if (repeat === undefined && isDoubleTap(event)) event.preventDefault();
    else if (action) act(action, JSON.parse(fields ?? "{}"));
  });
  root.addEventListener("input", (event) => (event.target.unsent = true));
  root.addEventListener("change", ({ target: { form } }) => {
    if (form?.dataset.submitOnChange !== undefined) form.requestSubmit();
  });
  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    const { ok } = await act(form.dataset.action, ...(await formContent(form, event.submitter)));
    if (!ok) return;
    for (const box of form.elements) box.unsent = false;
    patch(root, model.get("html"));
    form.reset();
  });

  model.on("change:html", () => patch(root, model.get("html")));
  model.on("msg:custom", (message, [content]) => {
    if (message.type === "remember") remember(message.key, message.value);
    if (message.type === "download") save(message.filename, content);
    replies.get(message.id)?.(message);
    replies.delete(message.id);
  });
  patch(root, model.get("html"));

  const ruleId = model.get("rule_id");
  if (ruleId) attachChart(model, el, act);
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const stopWaiting = openInTurn(el, async () => {
    if (ruleId) watchInputs(model, el.closest(".rc-calculator"));
    await request({ type: "open", query, stored: remembered(), origin: location.origin });
    el.dispatchEvent(new CustomEvent("rulecore:opened", { bubbles: true }));
  });

  live.add(request);
  return () => {
    live.delete(request);
    stopWaiting();
  };
}

globalThis.rulecore = {
  render,
  ping: () => live.values().next().value?.({ type: "ping" }),
};
