// Whatever scrolls sideways must be within reach of the keyboard.

export const SCROLLERS = "pre, .table, .equation";
export const tooWide = (box) => box.scrollWidth > box.clientWidth;

export function allowFocus(box, allowed) {
  if (allowed) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) allowFocus(target, tooWide(target));
});
for (const box of document.querySelectorAll(SCROLLERS)) widths.observe(box);
