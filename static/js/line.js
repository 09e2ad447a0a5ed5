// Keeps one of htmx's sockets alive. A socket can die without closing, so silence is met with a ping.

const REPLACED = 4409; // by the player's newer tabs, which must not be pushed out in turn
const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
const PING = JSON.stringify({ do: "ping" });
const PONG = '<i id="pong"';

// Waits are counted in ticks, so that a page that was frozen does not blame the network.
const TICK_MS = 250;
const ANSWER_TICKS = 8;
const SOUNDING_TICKS = 4;
const LONGEST_TRY_TICKS = 60;

const lines = new Map();
let nextDelayMs = 0;

htmx.config.attributesToSettle = []; // copying a style attribute would break the content policy
htmx.config.wsReconnectDelay = () => nextDelayMs;
htmx.createWebSocket = (url) => lines.get(new URL(url).pathname.split("/")[2]).open(url);

export class Line {
  // `retryMs` is given the number of tries that have failed, and `address` the element's own URL.
  constructor(element, { quietMs, retryMs, address = (url) => url }) {
    Object.assign(this, { quietTicks: quietMs / TICK_MS, retryMs, address, tries: 0 });
    lines.set(element.getAttribute("ws-connect").split("/")[2], this);
    element.addEventListener("htmx:wsOpen", ({ detail }) => {
      this.wrapper = detail.socketWrapper;
      this.openingTicks = this.silentTicks;
      this.silentTicks = 0;
    });
    element.addEventListener("htmx:wsBeforeMessage", (event) => {
      this.silentTicks = 0;
      if (event.detail.message.startsWith(PONG)) event.preventDefault();
      else this.tries = 0;
    });
    element.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
      this.wrapper = socketWrapper;
      this.isReplaced = event.code === REPLACED;
      if (this.isReplaced || RETRIED_BY_HTMX.includes(event.code)) return;
      setTimeout(socketWrapper.reconnect, nextDelayMs);
    });
    setInterval(() => this.tick(), TICK_MS);
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  get isOpening() {
    return this.socket?.readyState === WebSocket.CONNECTING;
  }

  open(url) {
    const socket = new WebSocket(this.address(url));
    // Before htmx's own listener, which asks for the delay.
    socket.addEventListener("close", () => socket.onclose && this.noteFailure());
    Object.assign(this, { socket, silentTicks: 0, isReplaced: false, giveUpAt: LONGEST_TRY_TICKS });
    return socket;
  }

  noteFailure() {
    nextDelayMs = this.retryMs(this.tries++);
  }

  // For messages that no button sends. Unlike a button's, they do not wait for a line that is down.
  ask(message) {
    if (this.isOpen) this.socket.send(JSON.stringify(message));
  }

  // After a sleep or a change of network, the line may be dead.
  probe() {
    if (this.isOpening && this.tries) this.abandon();
    else if (this.isOpen) this.silentTicks = Math.max(this.silentTicks, this.quietTicks - 1);
  }

  // A new socket, at once.
  renew() {
    this.tries = 0;
    if (this.isReplaced) this.wrapper.reconnect();
    else if (this.isOpen || this.isOpening) this.abandon();
  }

  // A dead socket can take a minute to report its closing, so htmx is told at once.
  abandon() {
    const { socket } = this;
    const { onclose } = socket;
    socket.onopen = socket.onclose = socket.onerror = null;
    socket.close();
    this.noteFailure();
    onclose?.({ code: 1006 });
  }

  tick() {
    if (!this.isOpen && !this.isOpening) return;
    this.silentTicks += 1;
    if (this.isOpen) {
      if (this.silentTicks === this.quietTicks) this.socket.send(PING);
      if (this.silentTicks > this.quietTicks + ANSWER_TICKS + this.openingTicks) this.abandon();
    } else if (this.silentTicks > this.giveUpAt) this.abandon();
    else if (this.silentTicks % SOUNDING_TICKS === 0) this.sound();
  }

  // A try that hangs may be slow, or may have gone out while the network was away. A small file tells
  // which: once one has come, the try gets as long again, twice over, and is then made afresh.
  async sound() {
    const { socket, silentTicks: askedAt } = this;
    const smallFile = document.querySelector("link[rel=icon]").href;
    const hasCome = await fetch(smallFile, { method: "HEAD", cache: "no-store" }).catch(() => false);
    if (!hasCome || socket !== this.socket || !this.isOpening) return;
    const patience = 2 * (this.silentTicks - askedAt) + 1;
    this.giveUpAt = Math.min(this.giveUpAt, this.silentTicks + patience);
  }
}
