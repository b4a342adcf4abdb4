// Streamlit adds a history entry for each write of the link, and one action can cause several.
// Only the first is kept as a new entry, so that Back never opens a state that the user did not see.

if (!window.itssPushState) {
  let hasNewInput = false;
  for (const type of ["pointerdown", "keydown", "change", "drop"]) {
    addEventListener(type, () => (hasNewInput = true), { capture: true });
  }
  window.itssPushState = history.pushState;
  history.pushState = (...args) => {
    (hasNewInput ? window.itssPushState : history.replaceState).apply(history, args);
    hasNewInput = false;
  };
}
