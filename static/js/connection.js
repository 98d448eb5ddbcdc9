/** A socket that notices when it has gone dead, and connects again. */

const ANSWER_MS = 5000;
const RETRY_MS = [250, 500, 1000, 2000];
const CLOSE_NOT_FOUND = 4404;
const CLOSE_OVER_LIMIT = 4429;
const OVER_LIMIT_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {number} heartbeatMs
 * @property {() => object} ping Makes the heartbeat's message.
 * @property {(message: any) => void} onMessage
 * @property {(connected: boolean, why: string) => void} [onStatus] `why` is the server's, if it said.
 * @property {number} [finalCode] A close code after which there is no point in connecting again.
 */

export class Connection {
  /** The latest round trip, in milliseconds. */
  lag = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #pingedAt = 0;
  #timer = 0;
  #lastError = "";
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#url = `${scheme}://${location.host}${path}?lang=${document.documentElement.lang}`;
    this.#listener = listener;
    // A phone that wakes up does not know whether its socket survived.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    addEventListener("online", () => this.#check());
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", (event) => event.persisted && this.#check());
    this.#open();
  }

  /**
   * Does nothing while the socket is down.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    let greeted = false;
    this.#after(2 * ANSWER_MS, () => this.#reconnect());
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type === "pong") this.lag = Math.round(performance.now() - this.#pingedAt);
      if (message.type === "error") this.#lastError = message.message;
      this.#listener.onMessage(message);
      this.#after(this.#listener.heartbeatMs, () => this.#check());
      if (!greeted && message.state) {
        greeted = true;
        this.#failures = 0;
        this.#listener.onStatus?.(true, "");
      }
    };
    socket.onclose = ({ code }) => {
      if (code === CLOSE_NOT_FOUND) location.reload();
      else if (code === this.#listener.finalCode) this.#drop();
      else this.#reconnect(code === CLOSE_OVER_LIMIT ? OVER_LIMIT_MS : 0);
    };
  }

  #check() {
    if (!this.#socket) return this.#open();
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#pingedAt = performance.now();
    this.send(this.#listener.ping());
    this.#after(ANSWER_MS, () => this.#reconnect());
  }

  #reconnect(atLeastMs = 0) {
    this.#drop();
    this.#listener.onStatus?.(false, atLeastMs ? this.#lastError : "");
    const wait = Math.max(atLeastMs, RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#after(wait * (0.75 + Math.random() / 2), () => this.#open());
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * One timer serves for all: the connection only ever waits for one thing.
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
