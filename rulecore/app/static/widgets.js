// Draws a kernel's widgets with ipywidgets' own manager. Voilà's front end does this too, but it
// brings most of JupyterLab along: four times the bytes, and most of a page's time to start.
const { base, controls, KernelConnection, ManagerBase, ServerConnection, Widget } = jupyter;

// The book's only anywidget is `Panel`, whose script the page already has.
class AnyView extends base.DOMWidgetView {
  render() {
    this.once("remove", rulecore.render(this.model, this.el));
  }
}

const MODULES = {
  "@jupyter-widgets/base": base,
  "@jupyter-widgets/controls": controls,
  anywidget: { AnyModel: base.DOMWidgetModel, AnyView },
};

class WidgetManager extends ManagerBase {
  constructor(kernelId, WebSocket) {
    super();
    this.kernel = new KernelConnection({
      model: { id: kernelId, name: "python3" },
      serverSettings: ServerConnection.makeSettings({ WebSocket }),
      commsOverSubshells: "disabled",
    });
    this.kernel.registerCommTarget(this.comm_target_name, (comm, message) =>
      this.handle_comm_open(new base.shims.services.Comm(comm), message),
    );
    this.loaded = this._loadFromKernel();
  }

  async draw(modelId, place) {
    await this.loaded;
    const view = await this.create_view(await this.get_model(modelId));
    Widget.attach(view.luminoWidget, place);
  }

  // What `ManagerBase` leaves to its subclasses.

  async loadClass(name, module) {
    return MODULES[module][name];
  }

  async _create_comm(target, id, data, metadata, buffers) {
    const comm = this.kernel.createComm(target, id);
    if (data || metadata) comm.open(data, metadata, buffers);
    return new base.shims.services.Comm(comm);
  }

  async _get_comm_info() {
    const reply = await this.kernel.requestCommInfo({ target_name: this.comm_target_name });
    return reply.content.comms;
  }
}

// It connects while the page's other script starts.
const widgetManager = new WidgetManager(connection.kernelId, connection.Socket);
