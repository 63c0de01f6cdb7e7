// The editor on an entrant's page, which holds one file.
"use strict";
const editor = (() => {
  const MODES = { py: "python", java: "java", cpp: "c_cpp", cc: "c_cpp", cxx: "c_cpp" };
  const modeOf = (name) => MODES[name.toLowerCase().match(/\.(py|java|cpp|cc|cxx)$/)?.[1]];

  // The page's policy lets no script add styles or load pictures. So the page has Ace's styles, and folding and guides are off.
  ace.config.set("useStrictCSP", true);
  const view = ace.edit("editor", {
    theme: { cssClass: "ace-page", cssText: "" },
    wrap: true,
    useWorker: false,
    showFoldWidgets: false,
    displayIndentGuides: false,
    showPrintMargin: false,
    highlightActiveLine: false,
    newLineMode: "unix",
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "Your bot's code",
  });
  const { session } = view;
  session.setFoldStyle("manual");
  view.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]); // Their scripts are not in the page.
  view.commands.addCommands([
    { name: "try", bindKey: { win: "Ctrl-Enter", mac: "Command-Enter" }, exec: () => document.getElementById("try").click() },
    { name: "save", bindKey: { win: "Ctrl-S", mac: "Command-S" }, exec: () => {} }, // It is saved already.
  ]);

  let name = "";
  let isLoading = false;
  let unmark = () => {};
  session.on("change", () => unmark());

  function load(file) {
    isLoading = true;
    name = file.name;
    document.getElementById("draft-name").textContent = name;
    session.setMode(`ace/mode/${modeOf(name)}`);
    session.setValue(file.text ?? "");
    isLoading = false;
  }

  /** Marks a line, counted from 1, until the text changes. With 0, no line is marked. */
  function mark(line) {
    unmark();
    if (!line) return;
    const row = Math.min(line, session.getLength()) - 1;
    const marker = session.addMarker(new ace.Range(row, 0, row, Infinity), "wrong-line", "fullLine");
    session.addGutterDecoration(row, "wrong-number");
    unmark = () => {
      session.removeMarker(marker);
      session.removeGutterDecoration(row, "wrong-number");
      unmark = () => {};
    };
    view.gotoLine(row + 1, session.getLine(row).length);
  }

  return {
    get file() {
      return { name, text: session.getValue() };
    },
    load,
    mark,
    takes: (fileName) => Boolean(modeOf(fileName)),
    isFocused: () => view.isFocused(),
    onTyping: (listener) => session.on("change", () => isLoading || listener()),
  };
})();
