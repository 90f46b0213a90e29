// One hand of Hearts, as an app might have it, and the few lines that let cardproof play it:
//
//   cardproof drive hearts -- node hearts.js

const RANKS = "23456789TJQKA";
const SEATS = [0, 1, 2, 3];
const PASS_TO = { left: 1, across: 2, right: 3 };

const suit = (card) => card[1];
const points = (card) => (suit(card) === "H" ? 1 : card === "QS" ? 13 : 0);

class Hearts {
  constructor(deal, pass) {
    this.hands = SEATS.map((seat) => [...deal[`hand ${seat + 1}`]]);
    this.scores = [0, 0, 0, 0];
    this.pass = pass;
    this.passed = [];
    this.trick = [];
    this.tricks = 0;
    this.turn = 0;
    this.passing = true;
    if (pass === "none") this.beginPlay();
  }

  get over() {
    return this.tricks === 13;
  }

  beginPlay() {
    this.passed.forEach((cards, seat) => this.hands[(seat + PASS_TO[this.pass]) % 4].push(...cards));
    this.passing = false;
    this.turn = this.hands.findIndex((hand) => hand.includes("2C"));
  }

  playable() {
    let cards = this.hands[this.turn];
    const prefer = (test) => {
      if (cards.some(test)) cards = cards.filter(test);
    };
    if (this.trick.length) prefer((card) => suit(card) === suit(this.trick[0]));
    else if (this.tricks === 0) prefer((card) => card === "2C");
    else if (this.scores.every((score) => score === 0)) prefer((card) => suit(card) !== "H");
    if (this.tricks === 0) prefer((card) => points(card) === 0);
    return cards;
  }

  allows(verb, cards) {
    if (!this.passing) return verb === "play" && cards.length === 1 && this.playable().includes(cards[0]);
    const held = this.hands[this.turn].filter((card) => cards.includes(card));
    return verb === "pass" && cards.length === 3 && held.length === 3;
  }

  // Returns false, and changes nothing, if the move is illegal.
  play(move) {
    const [verb, ...cards] = move.split(" ");
    if (!this.allows(verb, cards)) return false;
    this.hands[this.turn] = this.hands[this.turn].filter((card) => !cards.includes(card));
    this.turn = (this.turn + 1) % 4;
    if (this.passing) {
      if (this.passed.push(cards) === 4) this.beginPlay();
    } else if (this.trick.push(cards[0]) === 4) {
      this.takeTrick();
    }
    return true;
  }

  takeTrick() {
    const heights = this.trick.map((card) => (suit(card) === suit(this.trick[0]) ? RANKS.indexOf(card[0]) : -1));
    this.turn = (this.turn + heights.indexOf(Math.max(...heights))) % 4;
    for (const card of this.trick.splice(0)) this.scores[this.turn] += points(card);
    this.tricks += 1;
    if (this.over && this.scores.includes(26)) this.scores = this.scores.map((score) => 26 - score);
  }
}

// The protocol: one JSON object on each line of standard input, and one back.

function report(game) {
  const best = SEATS.filter((seat) => game.scores[seat] === Math.min(...game.scores));
  return {
    player: game.turn + 1,
    legal: game.passing ? null : game.playable().map((card) => `play ${card}`),
    zones: Object.fromEntries(SEATS.map((seat) => [`hand ${seat + 1}`, game.hands[seat]])),
    scores: game.scores,
    winners: game.over ? best.map((seat) => seat + 1) : null,
  };
}

let game;

function answer(request) {
  if (request.protocol) return { protocol: 1 };
  if (request.deal) game = new Hearts(request.deal, request.readings.pass);
  else if (!game.play(request.move)) return { illegal: "that move is not allowed" };
  return report(game);
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
