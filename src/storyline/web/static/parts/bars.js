// Counts as bars.

import { svg } from "./dom.js";

export function barPath(counts, width, base, height) {
  const pitch = width / counts.length;
  const thickness = pitch > 3 ? pitch - Math.min(pitch / 5, 3) : pitch;
  const most = Math.max(...counts);
  const bar = (count, at) => {
    const left = at * pitch + (pitch - thickness) / 2;
    return count
      ? `M${left} ${base}v${-Math.max(height * count / most, 1.5)}h${thickness}V${base}z`
      : "";
  };
  return counts.map(bar).join("");
}

export function sparkline(counts) {
  const box = {
    class: "spark",
    viewBox: "0 0 64 16",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  return svg("svg", box, svg("path", { d: barPath(counts, 64, 16, 16) }));
}
