// The form that chooses a match's seats and options, and starts it.
"use strict";
(() => {
  const form = document.forms.namedItem("new-match");
  const rows = [...form.querySelectorAll("[data-seat]")];
  const holder = (row) => row.querySelector("select");
  /** @returns {HTMLInputElement} */
  const nameField = (row) => row.querySelector("input");
  const field = (name) => new FormData(form).get(name);
  const seated = () => rows.slice(0, Number(field("players")));
  let holders = [];

  // One seat is always the reader's: taking another, or losing theirs, changes places.
  function arrange({ target } = { target: null }) {
    const changed = rows.findIndex((row) => holder(row) === target);
    const own = holders.indexOf("you");
    if (changed >= 0 && changed !== own && target.value === "you") holder(rows[own]).value = holders[changed];
    if (!seated().some((row) => holder(row).value === "you")) holder(rows[changed === 0 ? 1 : 0] ?? rows[0]).value = "you";
    holders = rows.map((row) => holder(row).value);
    for (const [seat, row] of rows.entries()) {
      row.hidden = seat >= seated().length;
      if (row.hidden && holders[seat] === "you") holders[seat] = holder(row).value = form.dataset.usual;
      const name = nameField(row);
      name.parentElement.hidden = !["you", "friend"].includes(holders[seat]);
      name.placeholder = holders[seat] === "you" ? "guest" : `friend-${seat}`;
    }
  }

  function player(row) {
    const name = nameField(row);
    return name.parentElement.hidden ? { bot: holder(row).value } : { client: name.value.trim() || name.placeholder };
  }

  function request() {
    const players = seated().map(player);
    if (form.dataset.from) return { players, fromMatch: form.dataset.from, fromStep: Number(field("step")) };
    const value = ({ type = "", checked = false, value = "" }) => ({ checkbox: checked, number: Number(value) })[type] ?? value;
    const options = [...form.querySelectorAll("[data-option]")].map((input) => [input.dataset.option, value(Object(input))]);
    return { players, setup: { game: form.dataset.game, optionsJson: JSON.stringify(Object.fromEntries(options)) } };
  }

  form.addEventListener("change", arrange);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [button, trouble] = [form.querySelector("button"), form.querySelector("[role=alert]")];
    button.toggleAttribute("disabled", true);
    trouble.textContent = "";
    try {
      const { fragment } = await Seat.start(request(), holders.indexOf("you"));
      location.assign(location.pathname + fragment); // With no query, which named a replay that may yet be sealed.
    } catch (error) {
      trouble.textContent = `The match was not started: ${error.message}.`;
    }
    button.toggleAttribute("disabled", false);
  });
  addEventListener("pageshow", () => arrange());
  arrange();
  document.addEventListener("DOMContentLoaded", () => {
    for (const [seat, side] of (showring.game.sides ?? []).entries()) holder(rows[seat]).before(showring.html("b", { class: "side-name" }, side));
  });
  // A replay's "Play it again" leaves this mark, which no link from elsewhere can.
  if (form.dataset.from && sessionStorage.getItem("play-again") === form.dataset.from) {
    sessionStorage.removeItem("play-again");
    form.requestSubmit();
  }
})();
