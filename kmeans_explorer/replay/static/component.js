// Puts the player into a Streamlit page, and carries its place over when the page sends another scene.

import { plotly } from "../web/plotly.js";
import { placeInAddress, writeAddress } from "./address.js";
import { html, prefersStillness } from "./dom.js";
import { Player, unpack } from "./player.js";

const ADDRESS_DELAY = 150; // browsers refuse to change the address as fast as a held key steps

const mounts = new WeakMap();
const areEqual = (a, b) => a?.length === b.length && a.every((byte, i) => byte === b[i]);

/** `data` is a line of JSON options, then the payload. Streamlit calls again for new data or a new theme. */
export async function mount({ parentElement, data, setTriggerValue }) {
  if (!mounts.has(parentElement)) mounts.set(parentElement, { root: parentElement.appendChild(html("div")) });
  const state = mounts.get(parentElement);
  if (areEqual(state.data, data)) return state.player?.redraw();
  state.data = data;
  const lineEnd = data.indexOf(10);
  const options = JSON.parse(new TextDecoder().decode(data.subarray(0, lineEnd)));
  const payload = data.subarray(lineEnd + 1);
  if (options.placing && state.player?.placing && areEqual(state.payload, payload)) {
    return state.player.placing.update(options.placing);
  }
  const [Plotly, scene] = await Promise.all([plotly, unpack(payload)]);
  if (state.data !== data) return;

  const old = state.player;
  const { playing, ...place } = options.placing ? { showsWorking: old?.showsWorking } : placeAfter(old, scene, options);
  old?.destroy();
  fitWindow(state);
  const onChange = () => {
    clearTimeout(state.timer);
    state.timer = setTimeout(() => writeAddress(state.player), ADDRESS_DELAY);
  };
  const settings = { ...options, ...place, speed: old?.speed, onChange, tell: setTriggerValue };
  Object.assign(state, { payload, player: new Player(state.root, Plotly, scene, settings) });
  if (playing) state.player.play();
  // The button that started the run has gone, and the keys should carry on from here.
  if (old?.placing && document.activeElement === document.body) state.root.focus({ preventScroll: true });
}

/** Where a new player takes up from the `old` one, or from the address if there was none. */
function placeAfter(old, scene, options) {
  const { index, showsWorking } = old ?? placeInAddress();
  const sameRuns = old?.scene.digest === scene.digest && !old.placing;
  if (sameRuns) return { index, showsWorking, playing: old.playing };
  const working = showsWorking || (!old && options.showsWorking);
  if (!old && index !== undefined) return { index, showsWorking: working };
  // Whoever reads the working goes step by step.
  const playing = options.autoplay && !prefersStillness() && !(working && scene.working);
  // Someone who is looking at one result and changes a setting wants to see the other result.
  const atEnd = old && !playing && index === old.length - 1;
  return { index: atEnd ? Infinity : 0, showsWorking: working, playing };
}

export function unmount({ parentElement }) {
  const state = mounts.get(parentElement);
  if (!mounts.delete(parentElement)) return;
  state.data = null;
  state.player?.destroy();
  clearTimeout(state.timer);
  state.page?.disconnect();
  state.root.remove();
}

/** Tell the stylesheet how much of the window the page uses above the player. */
function fitWindow(state) {
  const page = state.root.closest("[data-testid=stMainBlockContainer]") ?? document.body;
  const measure = () => {
    const above = state.root.parentElement.getBoundingClientRect().top - page.getBoundingClientRect().top;
    state.root.style.setProperty("--above", `${Math.round(above)}px`);
  };
  measure();
  // On the next frame, because the player's new height resizes the page in turn.
  state.page ??= new ResizeObserver(() => requestAnimationFrame(() => state.data && measure()));
  state.page.observe(page);
}
