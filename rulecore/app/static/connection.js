// Notices a lost kernel or network, says so, and reloads when the server is back.
// A reload loses nothing: inputs are kept in the browser, and tables on the server.
const connection = {
  PING_MS: 2000,
  WARN_MS: 4000,
  GIVE_UP_MS: 10000,
  START_MS: 16000,
  stalledMs: 0,
  waiting: 0,
  recovering: false,
  leaving: false,
  kernelId: JSON.parse(document.getElementById("jupyter-config-data").textContent).kernelId,

  // Jupyter's client would hide a drop by retrying for minutes.
  Socket: class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.addEventListener("close", () => connection.leaving || connection.lose());
    }
  },

  tell(message) {
    Object.assign(document.getElementById("rc-notice"), { textContent: message, hidden: !message });
  },

  dim(lost) {
    document.body.classList.toggle("rc-disconnected", lost);
    this.tell(
      lost ? "The connection is lost, so the answers may be out of date. Reconnecting…" : "",
    );
  },

  async reloadWhenReady(delay) {
    if (this.recovering) return;
    this.recovering = true;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, delay));
      if (document.hidden) continue;
      const reply = await fetch("/ready", { signal: AbortSignal.timeout(3000) }).catch(() => null);
      if (reply?.ok) return location.reload();
    }
  },

  lose() {
    this.dim(true);
    this.reloadWhenReady(1000);
  },

  // A script that failed to load leaves the previews in place for good. Then start again.
  checkProgress() {
    const waiting = document.querySelectorAll(".rc-preview").length;
    const stalled = waiting && waiting === this.waiting && document.readyState === "complete";
    this.stalledMs = stalled && !document.hidden ? this.stalledMs + this.PING_MS : 0;
    this.waiting = waiting;
    if (this.stalledMs >= this.START_MS && !this.recovering) this.lose();
  },

  async ping() {
    this.checkProgress();
    const reply = document.hidden || this.recovering ? null : globalThis.rulecore?.ping();
    if (reply) {
      const timers = [
        setTimeout(() => this.dim(true), this.WARN_MS),
        setTimeout(() => this.lose(), this.GIVE_UP_MS),
      ];
      await reply;
      timers.forEach(clearTimeout);
      if (!this.recovering) this.dim(false);
    }
    setTimeout(() => this.ping(), this.PING_MS);
  },

  waitInLine() {
    this.tell(
      "The book is busy. You can read on, and this page will come alive when there is room.",
    );
    this.reloadWhenReady(2000 + 3000 * Math.random());
  },

  endKernel() {
    const proof = new URLSearchParams({ _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] });
    if (this.kernelId) navigator.sendBeacon(`/leave/${this.kernelId}`, proof);
  },
};

addEventListener("pagehide", () => connection.endKernel());
addEventListener("beforeunload", () => (connection.leaving = true));
addEventListener("offline", () => location.hostname !== "127.0.0.1" && connection.lose());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (connection.kernelId) connection.ping();
else connection.waitInLine();
