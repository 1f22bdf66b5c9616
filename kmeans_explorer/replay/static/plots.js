// What every Plotly chart of the player shares. The stylesheet colours the text, so it follows the theme.

const GRID = "rgba(128, 128, 128, 0.13)";

export const axis = (extra) => ({ gridcolor: GRID, zeroline: false, ticklabelstandoff: 4, ...extra });

export const layout = (element, extra) => ({
  width: element.clientWidth,
  height: element.clientHeight,
  paper_bgcolor: "rgba(0, 0, 0, 0)",
  plot_bgcolor: "rgba(0, 0, 0, 0)",
  font: { family: getComputedStyle(element).fontFamily, size: 0.8 * fontSize(element) },
  modebar: { bgcolor: "rgba(0, 0, 0, 0)", color: "#8a8f98", activecolor: "#8a8f98" },
  showlegend: false,
  ...extra,
});

export const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

export const STILL = { staticPlot: true, showSendToCloud: false };

export const zoomable = (Plotly, reset) => ({
  showSendToCloud: false,
  displaylogo: false,
  showTips: false,
  doubleClick: false,
  modeBarButtons: [
    ["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", { name: "Reset axes", icon: Plotly.Icons.home, click: reset }],
  ],
});
