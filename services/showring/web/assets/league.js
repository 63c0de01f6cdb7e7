// What an entrant's page and the organiser's have in common: their words, their elements and uploading.
"use strict";
const leaguePage = (() => {
  const { html } = showring;
  // As base64 a part is a third larger, and by default nginx takes no request over 1 MB.
  const PART_BYTES = 512 << 10;
  const BUSY_MS = 1000;
  const QUIET_MS = 5000;
  /** Where a tab keeps the operator's token, so that no address needs to hold it. */
  const OPERATOR_TOKEN = "showring-operator-token";
  const byId = (id) => document.getElementById(id);
  const withStop = (text) => text.replace(/([^.?])$/, "$1.");
  /** A file's name at the start keeps its letters as they are. */
  const sentence = (text) => withStop(/^\S*[./_]\w/.test(text) ? text : text[0].toUpperCase() + text.slice(1));
  const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const deadline = (seconds) => new Date(seconds * 1000).toLocaleString([], { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });
  const ordinal = (n) => n + ({ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th");
  /** Halves round as they do on the server, so that a rating reads the same on every page. */
  const shownElo = new Intl.NumberFormat("en", { maximumFractionDigits: 0, useGrouping: false, roundingMode: "halfEven" }).format;

  const soft = (text) => html("span", { class: "soft" }, text);
  const printed = (text) => text && html("pre", { tabindex: 0 }, text);
  const notice = (text, kind = "") => html("p", { class: `notice ${kind}` }, text);

  // A part is drawn again only when its data have changed, so that what the reader opened stays open.
  const shown = new WeakMap();
  function update(element, data, build) {
    if (shown.get(element) === JSON.stringify(data)) return;
    shown.set(element, JSON.stringify(data));
    element.replaceChildren(...[build()].flat());
  }

  /** A file's bytes, as JSON carries them. */
  const encoded = (blob) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
      reader.onerror = () => reject(new Error("the file could not be read. Choose it again, and zip it first if it is a folder"));
      reader.readAsDataURL(blob);
    });

  function checkSize(file, mostBytes, advice) {
    const amount = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KB` : `${Number((bytes / 2 ** 20).toFixed(1))} MB`);
    if (file.size > mostBytes) throw new Error(`this file is ${amount(file.size - mostBytes)} too large: the limit is ${amount(mostBytes)}. ${advice}`);
  }

  /** Each part of a bot's file, as its `offset` and `content`. */
  async function* partsOf(file) {
    checkSize(file, Number(document.querySelector("[data-most-bytes]").dataset.mostBytes), "Leave out what the bot does not need to play");
    for (let offset = 0; offset < (file.size || 1); offset += PART_BYTES) {
      yield { offset, content: await encoded(file.slice(offset, offset + PART_BYTES)) };
    }
  }

  /** Sends a bot's file, and gives its submission. `call` makes an RPC about its entrant. */
  async function send(file, call, tell) {
    const whole = { requestId: api.secret(), fileName: file.name, size: file.size };
    let submission;
    for await (const part of partsOf(file)) {
      tell(`Uploading: ${Math.floor((100 * part.offset) / (file.size || 1))}%`);
      ({ submission } = await call("SubmitBot", { ...whole, ...part }));
    }
    return submission;
  }

  /** Repeats `read` for as long as it is refused as one call too many. */
  async function whenAllowed(read) {
    for (;;) {
      try {
        return await read();
      } catch (error) {
        if (error.code !== "resource_exhausted") throw error;
        await api.pause(QUIET_MS);
      }
    }
  }

  /** Sends a bot's file, and gives its submission once that has a verdict. */
  async function upload(file, call, tell, refresh) {
    let submission = await send(file, call, tell);
    tell("Uploaded. It is being built and tried in a few matches. You can leave this page.");
    await whenAllowed(refresh);
    while (submission.status === "checking") {
      await api.pause(BUSY_MS);
      ({ submission } = await whenAllowed(() => call("GetSubmission", { number: submission.number })));
    }
    return submission;
  }

  let endPause = (_) => {};
  const refreshNow = () => endPause();

  /** Calls `refresh` until it fails, and sooner each time that it says more is about to happen. */
  async function follow(refresh) {
    for (;;) {
      const hurried = new Promise((resolve) => {
        endPause = resolve;
      });
      await Promise.race([api.pause((await whenAllowed(refresh)) ? BUSY_MS : QUIET_MS), hurried]);
      await api.visible();
    }
  }

  addEventListener("hashchange", () => location.reload());
  return { OPERATOR_TOKEN, byId, withStop, sentence, when, deadline, ordinal, shownElo, soft, printed, notice, update, encoded, checkSize, partsOf, send, upload, follow, refreshNow };
})();
