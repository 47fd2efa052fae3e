"use strict";
// Draws the report from its data. Text from the host is only ever set as text, by element().

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const [BLUE, ORANGE, GREY, RED, PURPLE] = ["#1565c0", "#d9640a", "#6b6b6b", "#b3261e", "#7b1fa2"];
const UNBOUNDED = 2147483647;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child));
  return made;
}

const note = (text) => element("p", { className: "note" }, text);
const row = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));

/** Shows the first few of a long list, and a button for more. Thousands of pools stay usable so. */
function showSome(parent, items, batch, noun, draw) {
  items.slice(0, batch).forEach((item) => draw(item));
  const rest = items.slice(batch);
  if (rest.length > 0) {
    const button = element("button", {}, "Show more");
    const text = `Not shown: ${count(rest.length, "more " + noun)}. `;
    const more = element(parent.tagName === "TABLE" ? "caption" : "p", { className: "note" }, text, button);
    more.style.cssText = "caption-side: bottom; text-align: left";
    button.onclick = () => {
      more.remove();
      showSome(parent, rest, batch, noun, draw);
    };
    parent.append(more);
  }
}

// Words and figures.

function number(value) {
  if (value == null) return "-";
  return value >= 100 ? Math.round(value).toLocaleString("en") : String(Number(value.toPrecision(value < 1 ? 2 : 3)));
}

function duration(millis) {
  if (millis == null) return "-";
  if (millis < 1000) return number(millis) + " ms";
  if (millis < 120e3) return number(millis / 1e3) + " s";
  return millis < 7200e3 ? number(millis / 60e3) + " min" : number(millis / 3600e3) + " h";
}

const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const limit = (value) => (value === UNBOUNDED ? "no limit" : value < 0 ? "-" : number(value));
const date = (millis) => new Date(millis).toISOString().slice(0, 19).replace("T", " ");
const time = (millis) => date(millis).slice(date(millis).startsWith(date(data.nowMillis).slice(0, 10)) ? 11 : 0);
const endOf = (timed) => timed.endMillis ?? data.nowMillis;
const lengthOf = (timed) => endOf(timed) - timed.startMillis;
const highest = (values) => values.reduce((top, value) => (top == null || value > top ? value : top), null);

function loadInWords(load) {
  return [
    load.active > 0 && `${count(load.active, "thread")} active`,
    load.queued > 0 && `${count(load.queued, "task")} queued`,
    load.waitMillis >= 1 && `a wait of ${duration(load.waitMillis)}`,
    load.rejectedPerSecond > 0 && `${number(load.rejectedPerSecond)} rejected a second`,
    load.failedPerSecond > 0 && `${number(load.failedPerSecond)} failed a second`,
  ].filter((part) => part).join(", ");
}

function finding(text) {
  const colon = text.indexOf(":");
  return element("p", {}, element("b", { className: "code" }, text.slice(0, colon)), text.slice(colon));
}

function bar(share) {
  const filled = element("span", {});
  filled.style.width = Math.min(100, 100 * share) + "%";
  return element("span", { className: "bar" }, filled);
}

function shares(rows, withStacks) {
  return rows.flatMap((part) => [
    element("div", { className: "share" }, bar(part.share), element("b", {}, Math.round(100 * part.share) + "%"), part.label),
    withStacks && part.stack && element("pre", {}, part.stack),
  ]);
}

// What went wrong.

function moment(title, seen) {
  const profile = seen.profile;
  return [
    element("h4", {}, `${title}, ${time(seen.timeMillis)}`),
    ...seen.findings.map(finding),
    ...(profile.samples
      ? [note(`Time by wait, from ${count(profile.samples, "sample")}:`), ...shares(profile.waits, true)]
      : [note("No worker was sampled.")]),
  ];
}

function tell(incident) {
  const { onset, worst } = incident;
  const length = duration(lengthOf(incident));
  const peak = loadInWords(incident.peak);
  return element("section", { className: "incident" },
    element("h3", {}, `${incident.id}. ${incident.pool}`),
    element("p", {},
      `It began at ${time(incident.startMillis)} and `,
      incident.endMillis ? `lasted ${length}.` : `was still going on after ${length}.`,
      peak && ` At the peak: ${peak}.`),
    incident.findings.map((each) => finding(each.text + (each.times > 1 ? ` This came ${each.times} times.` : ""))),
    incident.changes.length > 0 && element("p", {}, "Meanwhile changed: ",
      incident.changes.map((change) => `${change.summary} (${change.source}, ${time(change.timeMillis)})`).join("; "), "."),
    (onset?.profile.samples || worst?.profile.samples) && element("details", {},
      element("summary", {}, "Profile and stacks"),
      moment("The onset", onset),
      worst.timeMillis !== onset.timeMillis && moment("The worst moment", worst)));
}

function drawIncidents() {
  const all = data.incidents;
  const lasting = all.filter((incident) => !incident.endMillis).length;
  const pools = new Set(all.map((incident) => incident.pool)).size;
  byId("verdict").textContent = all.length === 0
    ? "Nothing: no pool has had an incident."
    : `${count(all.length, "incident")} in ${count(pools, "pool")}, the first at ${time(all[0].startMillis)}. `
      + (lasting ? `Still going on: ${lasting}.` : "None is still going on.")
      + (all.length > 10 ? " The longest come first." : "");
  const ordered = all.length > 10 ? [...all].sort((one, other) => lengthOf(other) - lengthOf(one)) : all;
  showSome(byId("incidents"), ordered, 10, "incident", (incident) => byId("incidents").append(tell(incident)));
}

// The timeline.

function drawTimeline() {
  const events = [...data.incidents, ...data.changes];
  if (events.length === 0) {
    byId("timeline").append(note("No incident, and no change of a setting."));
    return;
  }
  const start = Math.min(...events.map((event) => event.startMillis ?? event.timeMillis)) - 1000;
  const span = Math.max(...events.map((event) => event.timeMillis ?? endOf(event))) + 1000 - start;
  const place = (mark, from, to) => {
    mark.style.cssText = `left: ${100 * (from - start) / span}%; width: ${100 * (to - from) / span}%`;
    return mark;
  };
  const mark = (event) => event.findings
    ? place(element("a", {
        href: "#filter",
        title: `${event.id}. ${event.findings.map((each) => each.code).join(", ")} at ${time(event.startMillis)}`,
        onclick: () => focusOn(event),
      }), event.startMillis, endOf(event))
    : place(element("span", { title: `${event.summary} at ${time(event.timeMillis)}` }), event.timeMillis, event.timeMillis);
  const lane = (label, content) => byId("timeline").append(element("div", { className: "lane" }, label, content));
  lane(element("span", { className: "note" }, "Red: incident. Purple: change."),
    element("div", { className: "scale note" }, [0, 0.5, 1].map((part) => element("span", {}, time(start + part * span)))));
  showSome(byId("timeline"), [...new Set(events.map((event) => event.pool))], 25, "pool", (pool) =>
    lane(element("span", { title: pool }, pool),
      element("div", { className: "track" }, events.filter((event) => event.pool === pool).map(mark))));
  if (data.changes.length > 0) {
    byId("changes").append(row("th", ["Time", "Pool", "Change", "By"]));
    showSome(byId("changes"), data.changes, 20, "change", (change) =>
      byId("changes").append(row("td", [time(change.timeMillis), change.pool, change.summary, change.source])));
  }
}

// The pools.

const WHOLE_STEPS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));
const CHARTS = [
  ["Threads", number, [["threads", "threads", BLUE], ["active", "active", ORANGE], ["corePoolSize", "core", GREY]]],
  ["Queue length", number, [["queued", "queued", BLUE]]],
  ["Tasks a second", number, [["tasksPerSecond", "completed", BLUE]]],
  ["Wait in the queue", duration, [["waitMillis", "wait", BLUE]]],
  ["Run time", duration, [["runMillis", "run", BLUE]]],
  ["Rejections and failures a second", number, [["rejectedPerSecond", "rejected", RED], ["failedPerSecond", "failed", ORANGE]]],
];

const pools = data.pools.filter((pool) => pool.timesMillis.length > 0);
for (const pool of pools) {
  // A name is used again when its pool is gone, so an incident must also fall within the series.
  const overlaps = (from, to) => to >= pool.timesMillis[0] && from <= pool.timesMillis.at(-1);
  pool.incidents = data.incidents.filter((each) => each.pool === pool.name && overlaps(each.startMillis, endOf(each)));
  pool.changes = data.changes.filter((each) => each.pool === pool.name);
  pool.peakActive = highest(pool.active);
  pool.work = pool.active.reduce((sum, active, at) => sum + (active ? active * (pool.timesMillis[at + 1] - pool.timesMillis[at]) : 0), 0);
}
const troubledMillis = (pool) => pool.incidents.reduce((sum, incident) => sum + lengthOf(incident) + 1, 0);
pools.sort((one, other) => troubledMillis(other) - troubledMillis(one) || other.work - one.work);

const wholeTime = { min: pools.reduce((first, pool) => Math.min(first, pool.timesMillis[0]), data.nowMillis), max: data.nowMillis + 1000 };
let shownTime = wholeTime;
let plots = [];

function zoom(range) {
  shownTime = range;
  plots.forEach((plot) => plot.setScale("x", range));
}

function focusOn(incident) {
  const margin = Math.max(30e3, lengthOf(incident) / 2);
  shownTime = { min: incident.startMillis - margin, max: Math.min(wholeTime.max, endOf(incident) + margin) };
  byId("filter").value = incident.pool;
  drawPools();
}

/** Shades the pool's incidents, and marks its changes. */
function annotate(plot, pool) {
  const { ctx, bbox } = plot;
  const fill = (colour, from, to) => {
    const left = Math.max(bbox.left, plot.valToPos(from, "x", true));
    const right = Math.min(bbox.left + bbox.width, plot.valToPos(to, "x", true));
    ctx.fillStyle = colour;
    if (right >= left) ctx.fillRect(left, bbox.top, Math.max(right - left, devicePixelRatio), bbox.height);
  };
  ctx.save();
  pool.incidents.forEach((incident) => fill(RED + "1c", incident.startMillis, endOf(incident)));
  pool.changes.forEach((change) => fill(PURPLE, change.timeMillis, change.timeMillis));
  ctx.restore();
}

function drawChart(parent, pool, [title, format, lines]) {
  const cell = element("div", {}, element("h4", {}, title));
  parent.append(cell);
  const axis = { font: "11px system-ui, sans-serif", grid: { stroke: "#ececec", width: 1 }, ticks: { show: false } };
  const clock = (plot, ticks, index, space, step) => ticks.map((tick) => date(tick).slice(11, step < 60e3 ? 19 : 16));
  plots.push(new uPlot({
    width: cell.clientWidth,
    height: 125,
    ms: 1,
    padding: [8, 16, 0, 0],
    tzDate: (millis) => uPlot.tzDate(new Date(millis), "Etc/UTC"),
    cursor: { y: false, drag: { setScale: false }, bind: { dblclick: () => () => zoom(wholeTime) } },
    scales: { x: { ...shownTime }, y: { range: (plot, lowest, top) => [0, Math.max(top, format === number ? 1 : 0.01) * 1.1] } },
    axes: [
      { ...axis, size: 22, gap: 5, space: 70, values: clock },
      { ...axis, size: 56, gap: 3, space: 24, incrs: format === number ? WHOLE_STEPS : undefined, values: (plot, ticks) => ticks.map(format) },
    ],
    series: [{}, ...lines.map(([, label, stroke], line) => ({
      label,
      stroke,
      // Earlier lines are wider, so that they show from under later ones with equal values.
      width: 0.7 + 0.8 * (lines.length - line),
      paths: uPlot.paths.stepped({ align: 1 }),
      points: { show: false },
      value: (plot, value) => (value == null ? "" : format(value)),
    }))],
    hooks: {
      drawClear: [(plot) => annotate(plot, pool)],
      setSelect: [(plot) => {
        const { left, width } = plot.select;
        plot.setSelect({ width: 0, height: 0 }, false);
        if (width > 0) zoom({ min: plot.posToVal(left, "x"), max: plot.posToVal(left + width, "x") });
      }],
    },
  }, steps(pool, lines), cell));
}

/** A line would stop at the last point before a gap, so each such point is repeated at its end. */
function steps(pool, lines) {
  const columns = lines.map(([key]) => pool[key]);
  const drawn = [[], ...columns.map(() => [])];
  const add = (millis, index) => [millis, ...columns.map((column) => column[index])].forEach((value, at) => drawn[at].push(value));
  pool.timesMillis.forEach((millis, index) => {
    if (columns.some((column) => column[index] == null && column[index - 1] != null)) add(millis - 1, index - 1);
    add(millis, index);
  });
  return drawn;
}

function drawPool(pool) {
  const charts = element("div", { className: "charts" });
  const sampled = pool.incidents.filter((incident) => incident.worst?.profile.samples);
  const worst = sampled.sort((one, other) => lengthOf(other) - lengthOf(one))[0]?.worst;
  byId("pools").append(element("section", { className: "pool" },
    element("h3", {}, pool.name, pool.gone && element("span", { className: "note" }, " (has ended)")),
    charts,
    worst
      ? [
          element("h4", {}, `Where its time went at ${time(worst.timeMillis)}, by wait`), ...shares(worst.profile.waits),
          element("h4", {}, "By kind of task"), ...shares(worst.profile.tasks),
        ]
      : note("No profile is kept: workers are sampled only while they fall behind or hang.")));
  CHARTS.forEach((chart) => drawChart(charts, pool, chart));
}

function sizeRow(pool) {
  const threads = highest(pool.threads);
  const size = Math.max(pool.reachableSize ?? 0, threads ?? 0);
  const use = pool.peakActive == null || !size
    ? "-"
    : element("span", {}, bar(pool.peakActive / size), `${number(pool.peakActive)} of ${number(size)}`);
  return row("td", [
    pool.name, use, limit(pool.corePoolSize.findLast((value) => value != null) ?? -1), limit(pool.maximumPoolSize),
    number(highest(pool.queued)), limit(pool.queueCapacity), duration(highest(pool.waitMillis)), String(pool.incidents.length),
  ]);
}

function drawPools() {
  const wanted = byId("filter").value.toLowerCase();
  const chosen = pools.filter((pool) => pool.name.toLowerCase().includes(wanted));
  plots.forEach((plot) => plot.destroy());
  plots = [];
  byId("pools").replaceChildren();
  byId("sizes").replaceChildren(element("thead", {},
    row("th", ["Pool", "Peak of active threads", "Core", "Maximum", "Peak queue", "Capacity", "Peak wait", "Incidents"])));
  showSome(byId("sizes"), chosen, 25, "pool", (pool) => byId("sizes").append(sizeRow(pool)));
  showSome(byId("pools"), chosen, 10, "pool", drawPool);
}

document.title += " of " + data.jvm;
byId("subject").textContent = `JVM ${data.jvm}, taken ${date(data.nowMillis)}. All times are UTC, by that JVM's clock.`;
byId("coverage").textContent =
  `${count(pools.length, "pool")} did work, the troubled and the busy first. Each step of a chart is the highest second in it.`
  + (data.poolsWithoutSeries ? ` The history had no room for ${count(data.poolsWithoutSeries, "quieter pool")}.` : "");
byId("filter").oninput = drawPools;
byId("whole").onclick = () => zoom(wholeTime);
drawIncidents();
drawTimeline();
drawPools();
