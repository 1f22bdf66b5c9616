// The one copy of plotly.js, for every chart and the player.

export const plotly = new Promise((resolve, onerror) => {
  const src = new URL("plotly.min.js", import.meta.url);
  const onload = () => resolve(window.Plotly);
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});
