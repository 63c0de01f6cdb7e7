// Stops a click or tap that was not meant for the control under it: the second of a double tap, or one on a control
// that has just taken another's place. The document is sent `tapmissed` for the latter. Keys are never stopped.
"use strict";
(() => {
  const CONTROLS = ".choice, .button";
  const DOUBLE_MS = 450;
  const DOUBLE_PIXELS = 24;
  const REACTION_MS = 400;
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const measure = () => [...document.querySelectorAll(CONTROLS)].map((control) => ({ name: nameOf(control), box: control.getBoundingClientRect() }));

  let places = [];
  /** Where the controls were before each recent change of the page. */
  let former = [];
  let lastTap = { time: -Infinity, x: 0, y: 0 };
  const recent = () => former.filter(({ time }) => performance.now() - time < REACTION_MS);

  function tookAnothersPlace(control, x, y) {
    return recent().some((layout) => {
      const there = layout.places.filter(({ box }) => box.left < x && x < box.right && box.top < y && y < box.bottom);
      return there.length > 0 && there.every(({ name }) => name !== nameOf(control));
    });
  }

  new MutationObserver(() => {
    former = [...recent(), { time: performance.now(), places }];
    places = measure();
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
  for (const type of ["scroll", "resize"]) {
    addEventListener(type, () => {
      places = measure();
    });
  }

  document.addEventListener("click", (event) => {
    const { clientX: x, clientY: y, detail: byPointer } = event;
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    if (!control || !byPointer) return;
    const time = performance.now();
    const doubled = time - lastTap.time < DOUBLE_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_PIXELS;
    if (!doubled && !tookAnothersPlace(control, x, y)) {
      lastTap = { time, x, y };
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!doubled) document.dispatchEvent(new Event("tapmissed"));
  }, { capture: true });
})();
