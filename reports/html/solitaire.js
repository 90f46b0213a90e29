// Draws a solitaire's layout. Each card is one element for the whole line, so a move is seen to slide.

// In widths of a card.
const CARD_HEIGHT = 1.22;
const LABEL_HEIGHT = 0.42;
const FAN = { up: 0.34, down: 0.15 };

const isDown = (card) => card < 0;
const numberOf = (card) => (isDown(card) ? ~card : card);

function put(element, x, y) {
  element.style.setProperty("--x", x);
  element.style.setProperty("--y", y);
  return element;
}

// How far down its column each card lies, and then how long the column is.
function depths(pile, showAll) {
  const found = [0];
  for (const card of pile) found.push(found.at(-1) + (isDown(card) && !showAll ? FAN.down : FAN.up));
  return found;
}

function drawSolitaire(viewer) {
  const { frames, cards, places, width } = JSON.parse(viewer.querySelector("script").textContent);
  const [table, showAll, line] = [".table", "[type=checkbox]", ".line"].map((each) => viewer.querySelector(each));
  const moves = [...viewer.querySelectorAll(".line li")];
  const layouts = [];
  for (const frame of frames) layouts.push(Object.assign([...(layouts.at(-1) || [])], frame.piles));
  const outlines = places.map((place) => make("span", "card empty", make("span", "pip", face("A" + place.suit)[1] || "")));
  const names = places.map(() => make("span", "name"));
  const counts = places.map(() => make("span", "size"));
  const faces = new Map(Object.entries(cards).map(([number, name]) => {
    const parts = [make("span", "", face(name).join("")), make("span", "pip", face(name)[1] || "")];
    return [Number(number), make("span", "", ...parts)];
  }));
  table.append(...outlines, ...names, ...counts, ...faces.values());

  // A row is as high as it ever gets, so that nothing jumps from one move to the next.
  let tops;
  function measure() {
    const fans = [];
    for (const frame of frames) {
      for (const [index, pile] of Object.entries(frame.piles)) {
        const { row, fan } = places[index];
        fans[row] = Math.max(fans[row] || 0, fan === "down" ? depths(pile, showAll.checked).at(-2) || 0 : 0);
      }
    }
    tops = [LABEL_HEIGHT - 0.1];
    for (const fan of fans) tops.push(tops.at(-1) + fan + CARD_HEIGHT + LABEL_HEIGHT);
    table.style.setProperty("--width", width);
    table.style.setProperty("--height", tops.at(-1) - LABEL_HEIGHT + 0.1);
  }

  function drawPile(place, pile, before, index) {
    const [top, down] = [tops[place.row], depths(pile, showAll.checked)];
    put(outlines[index], place.x, top);
    put(names[index], place.x, top).textContent = place.label;
    put(counts[index], place.x, top).textContent = place.counted && pile.length ? pile.length : "";
    pile.forEach((card, depth) => {
      const [element, name] = [faces.get(numberOf(card)), cards[numberOf(card)]];
      const along = Math.max(depth - Math.max(pile.length - place.shows, 0), 0);
      const x = place.fan === "right" ? (along * (place.width - 1)) / Math.max(place.shows - 1, 1) : 0;
      const covered = isDown(card) || place.hidden;
      const moved = !place.spent && !before.some((other) => numberOf(other) === numberOf(card));
      const looks = [isUsual(name) ? name[1] : "named", covered && (showAll.checked ? "down" : "back"), moved && "moved", place.spent && "played"];
      element.className = ["card", ...looks.filter(Boolean)].join(" ");
      element.style.zIndex = depth + 1 + (moved ? faces.size : 0);
      put(element, place.x + x, top + (place.fan === "down" ? down[depth] : 0));
      element.style.display = "";
    });
  }

  function draw(step) {
    const [frame, before] = [frames[step], layouts[Math.max(step - 1, 0)]];
    const shown = new Set(layouts[step].flat().map(numberOf));
    for (const [number, element] of faces) if (!shown.has(number)) element.style.display = "none";
    places.forEach((place, index) => drawPile(place, layouts[step][index], before[index], index));
    const move = make("div", "", make("b", "", inWords(frame.move)), " ", make("span", "outcome", inWords(frame.notes)));
    viewer.querySelector(".caption").replaceChildren(move, make("div", "", inWords(frame.words)));
    line?.querySelector("[aria-current]")?.removeAttribute("aria-current");
    moves[step - 1]?.setAttribute("aria-current", "step");
    line?.scrollTo(0, step ? moves[step - 1].offsetTop - line.clientHeight / 2 : 0);
  }

  measure();
  const show = stepThrough(viewer, frames.length - 1, 0, draw);
  showAll.addEventListener("change", () => {
    measure();
    show();
  });
  moves.forEach((item, index) => {
    item.textContent = inWords(item.textContent);
    item.addEventListener("click", () => show(index + 1));
  });
  viewer.focus({ preventScroll: true });
}

drawSolitaire(document.querySelector(".solitaire"));
