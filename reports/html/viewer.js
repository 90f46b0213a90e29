// Steps through each witness.

// A viewer of 0 sees every card. For a player, the hidden cards of a heap come last, or their places would tell.
function drawZone(zone, before, viewer) {
  const isSeen = (index) => !viewer || zone.seenBy[index] >> (viewer - 1) & 1;
  const order = zone.cards.map((card, index) => index);
  if (zone.kind !== "pile") order.sort((one, other) => isSeen(other) - isSeen(one));
  const cards = order.map((index) => {
    if (!isSeen(index)) return make("span", "card back");
    const [card, buried] = [zone.cards[index], zone.buried[index] || []];
    const looks = [isUsual(card) ? card[1] : "named", !before.cards.includes(card) && "moved", buried.length && "deep", zone.down[index] && "down"];
    const drawn = make("span", ["card", ...looks.filter(Boolean)].join(" "), ...face(card).map((part) => make("span", "", part)));
    if (zone.kind !== "table") return drawn;
    drawn.title = buried.length && !viewer ? "on " + inWords(buried.join(" ")) : "";
    const notes = [buried.length ? `on ${buried.length}` : "", zone.fields[index]].filter(Boolean);
    return make("span", "stack", drawn, notes.join(", "));
  });
  if (!cards.length) cards.push(zone.size ? make("span", "card back", String(zone.size)) : make("span", "card empty"));
  return make("div", zone.spent ? "spent" : "", zone.name, make("div", "cards", ...cards));
}

function drawTable(frame, before, inUse, viewer) {
  const seats = [...new Set(frame.zones.map((zone) => zone.player))].map((player) => {
    const zones = frame.zones.filter((zone, index) => zone.player === player && inUse[index]);
    zones.sort((one, other) => (other.kind === "slot") - (one.kind === "slot"));
    const acting = player === frame.turn && !frame.outcome;
    const title = player === null ? [] : [make("b", "", `Player ${player}${acting ? ", to move" : ""}`)];
    const drawn = zones.map((zone) => drawZone(zone, before.zones[frame.zones.indexOf(zone)], viewer));
    return make("div", acting ? "seat acting" : "seat", ...title, ...drawn);
  });
  return [...seats, make("div", "notes", inWords([frame.outcome, ...frame.notes].filter(Boolean).join("; ")))];
}

function drawCaption(frame, circling) {
  const move = make("b", "", inWords((frame.who ? `${frame.who}: ` : "") + frame.move));
  const after = (frame.followed ? ` then ${frame.followed}` : "") + (circling ? " (in the circle)" : "");
  return [make("div", "", move, after), make("div", "", inWords(frame.words))];
}

function bringToLife(viewer) {
  const { frames, cycleFrom, opensAt } = JSON.parse(viewer.querySelector("script").textContent);
  const inUse = frames[0].zones.map((zone, index) => frames.some((frame) => frame.zones[index].size));
  const chooser = viewer.querySelector("select");
  const show = stepThrough(viewer, frames.length - 1, opensAt, (step) => {
    const player = Number(chooser.value);
    const frame = { ...frames[step], ...frames[step].views[player - 1] };
    viewer.querySelector(".caption").replaceChildren(...drawCaption(frame, cycleFrom !== null && step > cycleFrom));
    viewer.querySelector(".felt").replaceChildren(...drawTable(frame, frames[Math.max(step - 1, 0)], inUse, player));
  });
  chooser.addEventListener("change", () => show());
}

document.querySelectorAll(".viewer").forEach(bringToLife);
