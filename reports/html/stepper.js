// What every viewer shares. Text from the rules only ever reaches the page as text nodes.
"use strict";

const SUITS = { C: "\u2663", D: "\u2666", H: "\u2665", S: "\u2660" };
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

// The selector after a suit keeps phones from drawing it as an emoji.
const isUsual = (card) => /^[A2-9TJQK][CDHS]$/.test(card);
const face = (card) => (isUsual(card) ? [card[0].replace("T", "10"), SUITS[card[1]] + "\uFE0E"] : [card]);
const inWords = (text) => text.replace(/\b[A2-9TJQK][CDHS]\b/g, (card) => face(card).join(""));

// Wires the buttons, the slider and the keys to `draw`. Returns a function that shows a step, or the same one again.
function stepThrough(viewer, last, opensAt, draw) {
  const slider = viewer.querySelector("[type=range]");
  const buttons = viewer.querySelectorAll("button");
  let step;
  const targets = { first: () => 0, back: () => Math.max(step - 1, 0), on: () => Math.min(step + 1, last), last: () => last };

  function show(next = step) {
    step = next;
    slider.value = step;
    viewer.querySelector("output").textContent = `${step} / ${last}`;
    draw(step);
    for (const button of buttons) button.setAttribute("aria-disabled", targets[button.dataset.go]() === step);
  }

  for (const button of buttons) button.addEventListener("click", () => show(targets[button.dataset.go]()));
  slider.addEventListener("input", () => show(Number(slider.value)));
  viewer.addEventListener("keydown", (event) => {
    if (event.key in KEYS && event.target.tagName !== "SELECT" && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(targets[KEYS[event.key]]());
    }
  });
  show(opensAt);
  return show;
}
