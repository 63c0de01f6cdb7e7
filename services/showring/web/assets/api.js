// Calls the public API from a page, as Connect JSON, and shows the banner while the server is away.
// A method is named as in "EngineService/SubmitAction". The options are `token` and `signal`.
"use strict";
const api = (() => {
  const RETRY_MS = 1000;
  // Together these stay under five seconds, which is how soon a silent server is reported.
  const CHECK_MS = 1500;
  const PATIENCE_MS = 3000;
  const END_OF_STREAM = 2;
  const PLAIN_REFUSALS = {
    413: { code: "invalid_argument", message: "a proxy in front of the server refused this as too large" },
    429: { code: "resource_exhausted", message: "the server is getting too many requests; try again soon" },
  };

  /** A call that failed. `reason` is Showring's own, such as ILLEGAL_ACTION. If `away`, it is worth repeating. */
  class Refusal extends Error {
    constructor({ code = "unavailable", message = "the server is away just now; try again soon" } = {}, reason = "") {
      super(message);
      this.code = code;
      this.reason = reason;
      this.away = code === "unavailable" || (!reason && ["canceled", "deadline_exceeded", "unknown"].includes(code));
    }
  }

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  // `crypto.randomUUID` is missing from pages that come by plain HTTP.
  const secret = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const troubles = new Set();

  /** The banner shows while any `source` says that it cannot reach the server. */
  function report(source, away) {
    const was = troubles.size > 0;
    troubles[away ? "add" : "delete"](source);
    if (was === troubles.size > 0) return;
    document.documentElement.toggleAttribute("data-away", !was);
    document.querySelector(".away").textContent = was
      ? ""
      : `The server has not answered since ${new Date().toLocaleTimeString()}. This page will catch up when it is back.`;
  }

  async function visible() {
    while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }

  // A frozen server or a lost network breaks no connection, so only asking finds them.
  async function checkHealth() {
    for (;;) {
      await visible();
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const well = await fetch("/healthz", { signal, cache: "no-store" }).then(({ ok }) => ok, () => false);
      const back = well && troubles.has("health");
      report("health", !well);
      if (back) document.dispatchEvent(new Event("serverback"));
      await pause(well ? CHECK_MS : RETRY_MS);
    }
  }

  async function post(method, type, body, { token = "", signal = null }) {
    // A header holds only printable ASCII, as every true token does.
    const headers = { "content-type": type, ...(token && { authorization: `Bearer ${token.replace(/[^ -~]/g, "?")}` }) };
    const response = await fetch(`/showring.v1.${method}`, { method: "POST", headers, body, signal });
    if (response.ok) return response;
    // A proxy's or a server's own error page is not JSON.
    const plain = PLAIN_REFUSALS[response.status] ?? (response.status < 500 ? { code: "unimplemented", message: `the call got status ${response.status}` } : {});
    throw new Refusal(await response.json().catch(() => plain), response.headers.get("trailer-showring-reason") ?? "");
  }

  // A broken connection is a TypeError.
  const refusalOf = (error) => (error instanceof TypeError ? new Refusal() : error);

  /** One request, and its response. */
  async function call(method, request = {}, options = {}) {
    try {
      return await (await post(method, "application/json", JSON.stringify(request), options)).json();
    } catch (error) {
      throw refusalOf(error);
    }
  }

  /** One request, and each of its responses. Leaving the loop ends the call. */
  async function* stream(method, request = {}, options = {}) {
    const message = new TextEncoder().encode(JSON.stringify(request));
    const prefix = new DataView(new ArrayBuffer(5));
    prefix.setUint32(1, message.length);
    let reader;
    let buffer = new Uint8Array();
    async function take(count) {
      while (buffer.length < count) {
        const { done, value } = await reader.read();
        if (done) throw new Refusal();
        buffer = new Uint8Array(await new Blob([buffer, value]).arrayBuffer());
      }
      const taken = buffer.slice(0, count);
      buffer = buffer.subarray(count);
      return taken;
    }
    try {
      reader = (await post(method, "application/connect+json", new Blob([prefix, message]), options)).body.getReader();
      for (;;) {
        const head = new DataView((await take(5)).buffer);
        const body = JSON.parse(new TextDecoder().decode(await take(head.getUint32(1))));
        if (!(head.getUint8(0) & END_OF_STREAM)) yield body;
        else if (body.error) throw new Refusal(body.error, body.metadata?.["showring-reason"]?.[0]);
        else return;
      }
    } catch (error) {
      throw refusalOf(error);
    } finally {
      reader?.cancel().catch(() => {});
    }
  }

  /** Repeats `attempt`, with the banner up, for as long as the server is away. It must be safe to repeat. */
  async function patiently(attempt) {
    try {
      for (;;) {
        try {
          return await attempt();
        } catch (error) {
          if (!error.away) throw error;
          report(attempt, true);
          await pause(RETRY_MS);
        }
      }
    } finally {
      report(attempt, false);
    }
  }

  /**
   * Gives each response of a stream to `receive`, until the stream ends, is refused or is aborted.
   * The call is made again after an outage, with what `request()` then gives. It is dropped while the tab is
   * hidden, because a browser allows only six connections to a host.
   */
  function follow(method, request, receive, { token = "", signal = null } = {}) {
    async function attempt() {
      for (;;) {
        await visible();
        signal?.throwIfAborted();
        const current = new AbortController();
        const drop = () => current.abort();
        for (const event of ["visibilitychange", "serverback"]) document.addEventListener(event, drop, { signal: current.signal });
        signal?.addEventListener("abort", drop, { signal: current.signal });
        // A stream with nothing to say shows that it works only by staying open.
        const settled = setTimeout(() => report(attempt, false), RETRY_MS);
        try {
          for await (const response of stream(method, request(), { token, signal: current.signal })) {
            report(attempt, false);
            await receive(response);
          }
          return;
        } catch (error) {
          if (!current.signal.aborted) throw error;
        } finally {
          clearTimeout(settled);
          drop();
        }
      }
    }
    return patiently(attempt);
  }

  checkHealth();
  return { call, stream, patiently, follow, report, pause, secret, visible, Refusal };
})();
