// On a league's table, links back to the entrant's own page, if this tab has had it open.
"use strict";
(() => {
  function link() {
    const back = /** @type {HTMLAnchorElement} */ (document.getElementById("own-page"));
    const fragment = back && sessionStorage.getItem(back.pathname);
    if (fragment) Object.assign(back, { hash: fragment, hidden: false });
  }
  link();
  document.addEventListener("refreshed", link);
})();
