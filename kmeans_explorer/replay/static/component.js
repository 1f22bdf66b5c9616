// Puts the player into a Streamlit page, and carries its place over when the page sends another scene.

import { plotly } from "../web/plotly.js";
import { html, prefersStillness } from "./dom.js";
import { Player, unpack } from "./player.js";

const mounts = new WeakMap();

/** `data` is a line of JSON options, then the payload. Streamlit calls again for new data or a new theme. */
export async function mount({ parentElement, data, setTriggerValue }) {
  if (!mounts.has(parentElement)) mounts.set(parentElement, { root: parentElement.appendChild(html("div")) });
  const state = mounts.get(parentElement);
  if (state.data?.length === data.length && state.data.every((byte, i) => byte === data[i])) {
    return state.player?.redraw();
  }
  state.data = data;
  const lineEnd = data.indexOf(10);
  const { autoplay, placing } = JSON.parse(new TextDecoder().decode(data.subarray(0, lineEnd)));
  const [Plotly, scene] = await Promise.all([plotly, unpack(data.subarray(lineEnd + 1))]);
  if (state.data !== data) return;

  const old = state.player;
  const sameStory = old?.scene.story === scene.story && !old.placing;
  const resume = sameStory ? old.playing : autoplay && !placing && !prefersStillness();
  // Someone who is looking at one result and changes a setting wants to see the other result.
  const atEnd = old && !resume && old.index === old.length - 1;
  old?.destroy();
  fitWindow(state);
  const index = sameStory ? old.index : atEnd ? Infinity : 0;
  const onRun = (centres) => setTriggerValue("placed", centres);
  state.player = new Player(state.root, Plotly, scene, { index, speed: old?.speed, placing, onRun });
  if (resume) state.player.play();
}

export function unmount({ parentElement }) {
  const state = mounts.get(parentElement);
  if (!mounts.delete(parentElement)) return;
  state.data = null;
  state.player?.destroy();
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
