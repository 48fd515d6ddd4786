// ipywidgets gives its sliders and play buttons no names, and announces a slider's index in place
// of its value. This supplies both, for the controls of one explorer, and keeps them up to date.

const PLAYER_BUTTONS = ["Play or pause", "Rewind", "Repeat"];

function set(node, name, value) {
  if (node && node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function label(explorer) {
  for (const slider of explorer.querySelectorAll(".widget-hslider")) {
    const [name, handle, readout] = [".widget-label", ".noUi-handle", ".widget-readout"].map(
      (part) => slider.querySelector(part),
    );
    const disabled = Boolean(slider.querySelector("[disabled]"));
    set(handle, "aria-label", name?.textContent);
    set(handle, "aria-valuetext", readout?.textContent);
    set(handle, "tabindex", disabled ? "-1" : "0");
    for (const part of [slider, handle]) set(part, "aria-disabled", String(disabled));
  }
  for (const player of explorer.querySelectorAll(".widget-play")) {
    PLAYER_BUTTONS.forEach((name, k) => set(player.children[k], "aria-label", name));
  }
}

// Returns a function that stops it.
export function labelControls(root) {
  const changes = new MutationObserver(() => label(root.closest(".svmviz-explorer") ?? root));
  const attached = new ResizeObserver(() => {
    const explorer = root.closest(".svmviz-explorer");
    for (const controls of explorer?.querySelectorAll(".svmviz-controls") ?? []) {
      const attributeFilter = ["aria-valuetext", "disabled"];
      changes.observe(controls, { subtree: true, childList: true, attributeFilter });
    }
    if (explorer) label(explorer);
  });
  attached.observe(root);
  return () => [changes, attached].forEach((observer) => observer.disconnect());
}
