// The charts of an entrant's rating and rank over time.
"use strict";
const trendCharts = (() => {
  const { when, ordinal, shownElo } = leaguePage;
  const { html, svg } = showring;

  function chart(title, points, label, value, low = value, high = value) {
    const ends = points.flatMap((point) => [low(point), high(point)]);
    const [least, most] = [Math.min(...ends), Math.max(...ends)];
    const [first, last] = [points[0], points.at(-1)];
    const x = (point) => (last.at > first.at ? 44 + (306 * (point.at - first.at)) / (last.at - first.at) : 350);
    const y = (level) => (most > least ? 120 - (110 * (level - least)) / (most - least) : 65);
    const line = (of) => points.map((point) => `${x(point)},${y(of(point))}`);
    const starts = points.filter((point, at) => point === last || point.version !== points[at - 1]?.version);
    const picture = svg(
      "svg",
      { viewBox: "0 0 360 145", role: "img", "aria-label": `${title}: from ${label(value(first))} to ${label(value(last))}` },
      svg("polygon", { points: [...line(low), ...line(high).reverse()].join(" ") }),
      svg("polyline", { points: line(value).join(" ") }),
      starts.map((point) => svg("circle", { cx: x(point), cy: y(value(point)), r: 3.5 }, svg("title", {}, `Version ${point.version}`))),
      [...new Set([least, most])].map((level) => svg("text", { x: 36, y: y(level) + 4, "text-anchor": "end" }, label(level))),
      last.at > first.at && svg("text", { x: 44, y: 141 }, when(first.at)),
      svg("text", { x: 354, y: 141, "text-anchor": "end" }, when(last.at)),
    );
    return html("figure", { class: "trend" }, html("figcaption", { class: "soft" }, title), picture);
  }

  return (history) => [
    chart("Rating, with its interval", history, shownElo, (point) => point.elo, (point) => point.eloLow, (point) => point.eloHigh),
    chart("Rank", history, (level) => ordinal(-level), (point) => -point.place),
  ];
})();
