// Where each panel's box goes on a canvas of a given width.

const NARROWEST = 150; // pixels that a panel's box needs before panels start to stack
const PHONE = 480; // the widest canvas that is laid out for one

function marginsOf(panels) {
  const most = (measure) => Math.max(...panels.map(measure));
  return {
    top: most((panel) => (panel.title ? 26 : 8)),
    bottom: most(({ x }) => 6 + (x.ticks.length ? 18 : 0) + (x.label ? 20 : 0)),
  };
}

function leftOf({ y }) {
  const digits = Math.max(0, ...y.ticks.map(([, text]) => text.length));
  return 6 + (digits ? 6 + 7.5 * Math.max(digits, 3) : 0) + (y.label ? 20 : 0);
}

export function layOut(frame, width) {
  const { panels } = frame;
  const asked = frame.columns || panels.length;
  const bare = panels.every(({ x, y }) => !x.ticks.length && !y.ticks.length);
  const needed = (bare ? 110 : NARROWEST) + Math.max(...panels.map(leftOf));
  let columns = Math.min(asked, Math.max(1, Math.floor(width / needed)));
  while (asked % columns) columns--; // so that every row is full
  const fullRow = frame.height / Math.ceil(panels.length / asked);
  const roomy = columns === asked && width > PHONE;
  const rowHeight = roomy ? fullRow : Math.min(fullRow, width / columns + 20);
  const { top, bottom } = marginsOf(panels);

  const boxes = [];
  let height = 0;
  for (let start = 0; start < panels.length; start += columns) {
    if (start && !roomy) height += 8;
    const row = panels.slice(start, start + columns);
    const shares = row.reduce((sum, panel) => sum + panel.width, 0);
    const cells = row.map((panel) => (width * panel.width) / shares);
    const room = row.map((panel, k) => Math.max(cells[k] - leftOf(panel) - 10, 20));
    // The boxes of a row share one height: the greatest that lets each keep its shape.
    const tallest = rowHeight - top - bottom;
    const h = Math.min(tallest, ...row.map((panel, k) => room[k] / (panel.shape ?? 1e-9)));
    const spare = roomy ? tallest - h : 0;
    let left = 0;
    row.forEach((panel, k) => {
      const w = panel.shape ? h * panel.shape : room[k];
      const x = left + leftOf(panel) + (room[k] - w) / 2;
      // On a phone the marks shrink with their panel, or they would hide each other.
      const zoom = width > PHONE ? 1 : Math.min(Math.max(w / 340, 0.7), 1);
      boxes.push({ x, y: height + top + spare / 2, w, h, left: leftOf(panel), zoom });
      left += cells[k];
    });
    height += top + h + spare + bottom;
  }
  return { boxes, height: Math.round(height) };
}

export const toPixels = (box, u, v) => [box.x + u * box.w, box.y + (1 - v) * box.h];
export const toFractions = (box, x, y) => [(x - box.x) / box.w, 1 - (y - box.y) / box.h];
