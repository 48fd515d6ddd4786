// An explorer with no kernel: the notebook's own View, fed from a recording.

import { View } from "../../../svmviz/render/static/view.js";
import { element } from "../../../svmviz/render/static/words.js";
import { CONTROLS } from "./controls.js";
import { isSlider, least, unpack } from "./recording.js";

class RecordedExplorer {
  constructor(figure, recording) {
    Object.assign(this, { recording, height: null });
    this.stops = recording.controls.map((control) => control.opening);
    this.inputs = recording.controls.map((control, k) => CONTROLS[control.kind](control, k, this));
    // One that no recorded setting can move would only be in the way.
    const varies = (_, k) => new Set(recording.states.map((state) => state[k])).size > 1;
    const roots = this.inputs.filter(varies).map((input) => input.root);
    const board = element("div", "", { className: "controls" }, ...roots);
    if (roots.length > 4)
      board
        .querySelector(".slider:not(.short)")
        ?.before(element("div", "", { className: "break" }));
    this.root = element("div", "", {}, board);
    figure.prepend(this.root);
    this.view = new View(this.root, (message) => this.answer(message));
    this.show(recording.nearest(this.stops));
  }

  line(k, goal) {
    return this.recording.line(k, this.stops, goal);
  }

  pick(k, stop) {
    const states = this.recording.reach(k, this.stops).filter((state) => state[k] === stop);
    const distance = (state) => this.recording.distance(state, this.stops, k);
    this.show(least(states, distance), k);
  }

  slide(k, stop) {
    const distance = (state) => Math.abs(state[k] - stop);
    this.show(least(this.line(k, stop), distance), k);
  }

  // To the next recorded stop in that direction. Returns whether there is one.
  step(k, by) {
    const ahead = this.line(k, this.stops[k] + by).filter(
      (state) => (state[k] - this.stops[k]) * by > 0,
    );
    this.show(ahead.at(by > 0 ? 0 : -1), k);
    return ahead.length > 0;
  }

  // Of the canvas's messages only "slide" can be obeyed, but each must be answered.
  answer({ id, action, sliders, xy, by, gesture }) {
    if (action === "slide") {
      if (gesture !== this.gesture) Object.assign(this, { gesture, grabbed: this.stops });
      const { controls } = this.recording;
      const wanted = [...this.stops];
      sliders.forEach((name, axis) => {
        const k = controls.findIndex((control) => control.name === name);
        const { values } = controls[k];
        const scale = values[0] > 0 && xy?.[axis] > 0 ? Math.log : Number;
        const distance = (stop) => Math.abs(scale(values[stop] ?? Infinity) - scale(xy[axis]));
        wanted[k] = by
          ? this.grabbed[k] + (by[axis] * values.length) / 2
          : least([...values.keys()], distance);
      });
      this.show(this.recording.nearest(wanted));
    }
    this.view.channel.answered([id]);
  }

  // The controls always show the state in the picture, even if that is not the one asked for.
  show(state = this.state, moved = null) {
    const { recording, stops: before } = this;
    this.state = state;
    this.stops = state.map((stop, k) => (stop < 0 ? before[k] : stop));
    this.inputs.forEach(({ root, show }, k) => {
      const control = recording.controls[k];
      const states = isSlider(control) ? this.line(k) : recording.reach(k, this.stops);
      show(this.stops[k], new Set(state[k] < 0 ? [] : states.map((other) => other[k])));
      if (moved !== null && moved !== k && this.stops[k] !== before[k]) {
        const glow = `${this.view.palette.accent}55`;
        const lit = { backgroundColor: glow, boxShadow: `-3px 0 0 1px ${glow}` };
        root.animate([lit, {}], 1200);
      }
    });
    const frame = recording.frame(state);
    for (const mark of frame.panels.flatMap((panel) => panel.marks)) mark.handle = "";
    this.view.show({ ...frame, tools: [], height: this.height ?? frame.height });
  }
}

export const explorers = Promise.all(
  [...document.querySelectorAll("figure.explorer")].map(async (figure) => {
    const recording = await unpack(JSON.parse(figure.querySelector("script").textContent));
    return (figure.explorer = new RecordedExplorer(figure, recording));
  }),
);
