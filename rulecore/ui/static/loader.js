// Sent with every panel, so it stays tiny. The book's own pages have loaded the real script;
// anywhere else, such as JupyterLab, the first panel asks its kernel for it.
const fetchScript = (model) =>
  new Promise((resolve) => {
    model.on("msg:custom", (message, [code]) => {
      if (message.type !== "script") return;
      resolve(import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))));
    });
    model.send({ type: "script" });
  });

export default {
  async render({ model, el }) {
    if (!globalThis.rulecore) await (globalThis.rulecoreLoading ??= fetchScript(model));
    return globalThis.rulecore.render(model, el);
  },
};
