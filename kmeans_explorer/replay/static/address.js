// The step and the working, kept in the address without a call to the server.

const parameters = () => new URLSearchParams(location.search);

export function placeInAddress() {
  const step = parseInt(parameters().get("step"));
  return { index: step > 0 ? step - 1 : undefined, showsWorking: parameters().get("working") === "true" };
}

/** Only where the address names the data: an upload leaves no trace in it. */
export function writeAddress({ index, playing, showsWorking }) {
  const now = parameters();
  if (!now.has("sample") && !now.has("lesson")) return;
  for (const [name, value] of Object.entries({ step: !playing && index > 0 && index + 1, working: showsWorking })) {
    if (value) now.set(name, value);
    else now.delete(name);
  }
  if (`${now}` !== `${parameters()}`) history.replaceState(history.state, "", `?${now}`);
}
