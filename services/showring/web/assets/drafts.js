// Keeps an entrant's drafts in this browser, for all its tabs. One is in the editor.
// A draft that was typed in is set aside when another file takes its place, so opening a version loses nothing.
"use strict";
const drafts = (() => {
  const { byId } = leaguePage;
  const starter = { name: "bot.py", text: byId("editor").dataset.starter };
  let key = "";
  let isTyped = false;
  let aside = [];

  function restore() {
    let kept;
    try {
      kept = JSON.parse(localStorage.getItem(key));
    } catch {
      // A browser may refuse all storage. The first change says so.
    }
    isTyped = kept?.isTyped ?? false;
    aside = kept?.aside ?? [];
    editor.load(kept?.file ?? starter);
    byId("bring-back").hidden = !aside.length;
  }

  function save() {
    byId("bring-back").hidden = !aside.length;
    try {
      localStorage.setItem(key, JSON.stringify({ version: 1, file: editor.file, isTyped, aside }));
    } catch {
      byId("kept").className = "notice bad";
      byId("kept").textContent = "This browser will not keep your draft. Submit it, or copy it, before you leave.";
    }
  }

  /** Opens the draft of this entrant of this league, or the starter. */
  function open(owner) {
    if (key) return;
    key = `showring-draft ${owner}`;
    restore();
  }

  function replace(file, typed = false) {
    if (isTyped) aside.unshift(editor.file);
    isTyped = typed;
    editor.load(file);
    save();
    byId("write").scrollIntoView({ block: "nearest" });
  }

  editor.onTyping(() => {
    isTyped = true;
    save();
  });
  addEventListener("storage", (event) => event.key === key && restore());
  byId("start-again").addEventListener("click", () => replace(starter));
  // The latest comes back, and what it replaces goes last, so that pressing on reaches each.
  byId("bring-back").addEventListener("click", () => {
    if (isTyped) aside.push(editor.file);
    isTyped = false;
    replace(aside.shift(), true);
  });
  return { open, replace };
})();
