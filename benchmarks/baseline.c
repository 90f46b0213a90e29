// The plain way to take a census, in C: list plans for a lower bound on par, then try at random to play one.
// It does less than cardproof: it gives up where the tries fail, and never proves more than the plans' bound.
//
//     cc -O2 -march=native baseline.c -o baseline && ./baseline FIRST LAST SIZE
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef uint64_t Cards;  // bit rank * 4 + suit
enum { DECK = 52, MOST_DRAWS = 8, TRIES = 32 };

static const Cards CLUBS = 0x1111111111111;
static Cards matches[DECK], prey[DECK];
static int size, cards[DECK];
static Cards seen_after[DECK];  // the dealt cards and those of so many draws
static int plan[MOST_DRAWS + 2], draws;
static bool some_plan_has_food;

static int row[DECK / 2], slot_of[DECK], head, monster;
static Cards hand, cookies;
static uint64_t noise = 1;

static Cards bit(int card) { return (Cards)1 << card; }
static int lowest(Cards set) { return __builtin_ctzll(set); }
static int count(Cards set) { return __builtin_popcountll(set); }
static Cards prefer(Cards set, Cards better) { return set & better ? set & better : set; }

static int any_of(Cards set) {
    noise = noise * 6364136223846793005u + 1442695040888963407u;
    return lowest(prefer(set, ~(Cards)0 << (noise >> 58)));
}

static Cards around(Cards set) {
    Cards near = 0;
    for (int suit = 0; suit < 4; suit++) {
        Cards ranks = set >> suit & CLUBS;
        near |= ranks * 15 | (ranks ? CLUBS << suit : 0);
    }
    return near;
}

static void shuffle(uint64_t number) {
    int deck[DECK];
    for (int card = 0; card < DECK; card++) deck[card] = card;
    uint32_t state = (uint32_t)number;
    for (unsigned dealt = 0; dealt < DECK; dealt++) {
        state = state * 214013 + 2531011;
        unsigned value = state >> 16, left = DECK - dealt;
        value = number >> 32 ? value + 1 : number >> 31 ? value | 0x8000 : value & 0x7fff;
        cards[dealt] = deck[value % left];
        deck[value % left] = deck[left - 1];
    }
}

static void swap(int mine, int slot) {
    Cards both = bit(mine) | bit(row[slot]);
    hand ^= both;
    cookies ^= both;
    row[slot] = mine;
    slot_of[mine] = slot;
}

static Cards quiet(int slot) { return slot == head ? ~prey[monster] : ~(Cards)0; }

static bool fetch(int card, Cards better) {
    if (hand & bit(card)) return true;
    if (!(cookies & bit(card))) return false;
    Cards exits = hand & matches[card] & quiet(slot_of[card]);
    if (exits) swap(any_of(prefer(exits, better)), slot_of[card]);
    return exits;
}

// Moves a slot to a card of `goal`, one step down the distances at a time.
static bool steer(int slot, Cards goal, Cards usable) {
    Cards ring[DECK] = {goal & usable}, reached = ring[0];
    int far = 0;
    while (!(ring[far] & bit(row[slot]))) {
        Cards next = around(ring[far]) & (usable | bit(row[slot])) & ~reached;
        if (!next) return false;
        reached |= ring[++far] = next;
    }
    while (far--) {
        int card = any_of(prefer(ring[far] & matches[row[slot]], hand));
        if (!fetch(card, far ? ~reached : goal)) return false;
        swap(card, slot);
    }
    return true;
}

static void bite(Cards monsters, Cards food) {
    for (; head < size && prey[monster] & bit(row[head]); head++) cookies ^= bit(row[head]);
    while (count(hand) > count(cookies)) hand ^= bit(any_of(prefer(prefer(hand, ~monsters), ~food)));
}

// Fills the row from its far end with the food of the monsters from `draw` on, and lets the present one bite.
static void feed(int draw, Cards monsters, Cards food) {
    Cards meal_of[DECK / 2], usable = hand | cookies, left = food;
    int slot = head;
    for (int later = draw; later <= draws; later++) {
        Cards meal = left & prey[plan[later]] & seen_after[later] & (usable | ~seen_after[draw]);
        left &= ~meal;
        for (int served = count(meal); served && slot < size; served--) meal_of[slot++] = meal;
    }
    if (slot < size) return;
    for (slot = size - 1; slot > head; slot--) {
        Cards goal = meal_of[slot] & usable;
        if (!goal) goal = around(meal_of[slot] & ~seen_after[draw]) & ~food & ~monsters;
        // Failing a free way, enter the meal where it is taken, and move that cookie on to a card that is not.
        if (steer(slot, goal, usable) || steer(slot, meal_of[slot], usable | meal_of[slot])) {
            usable = hand | cookies;
            for (int done = slot; done < size; done++) usable &= ~bit(row[done]);
        }
    }
    Cards dishes = meal_of[head] & (hand | cookies) & prey[monster];
    if (dishes && steer(head, around(dishes), usable & quiet(head))) {
        int card = any_of(prefer(dishes & matches[row[head]], hand));
        if (fetch(card, dishes)) swap(card, head);
    }
    bite(monsters, food);
}

static bool play(Cards food) {
    hand = cookies = head = 0;
    for (int slot = 0; slot < size; slot++) {
        row[slot] = cards[slot];
        slot_of[cards[slot]] = slot;
        cookies |= bit(cards[slot]);
        hand |= bit(cards[size + slot]);
    }
    for (int draw = 1; draw <= draws && cookies; draw++) {
        Cards monsters = 0;
        for (int later = draw + 1; later <= draws; later++) monsters |= bit(plan[later]);
        int played = plan[draw];
        if (draw > 1 && played == monster) played = any_of(prefer(hand, ~monsters & ~food));
        else if (fetch(played, ~monsters)) monster = played;
        else return false;
        hand ^= bit(played) | bit(cards[2 * size + draw - 1]);
        bite(monsters, food);
        if (cookies) feed(draw, monsters, food);
    }
    return !cookies;
}

static bool wins(int drawn, Cards used, Cards food, int tries) {
    if (drawn == draws) {
        if (count(food & ~used) < size) return false;
        some_plan_has_food = true;
        while (tries--)
            if (play(food & ~used)) return true;
        return false;
    }
    Cards options = 0;
    if (drawn) options = (matches[plan[drawn]] & seen_after[drawn] & ~used) | bit(plan[drawn]);
    else for (int slot = 0; slot < size; slot++) options |= bit(cards[size + slot]);
    for (; options; options &= options - 1) {
        int next = plan[drawn + 1] = lowest(options);
        if (wins(drawn + 1, used | bit(next), food | (prey[next] & seen_after[drawn + 1]), tries)) return true;
    }
    return false;
}

static bool meets_bound(uint64_t number) {
    shuffle(number);
    Cards seen = 0;
    for (int dealt = 0; dealt < DECK; dealt++) {
        seen |= bit(cards[dealt]);
        if (dealt + 1 >= 2 * size) seen_after[dealt + 1 - 2 * size] = seen;
    }
    some_plan_has_food = false;
    for (draws = 1; draws <= MOST_DRAWS && draws < DECK - 2 * size; draws++) {
        if (wins(0, 0, 0, 1)) return true;
        if (some_plan_has_food) return wins(0, 0, 0, TRIES);
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc != 4 || (size = atoi(argv[3])) < 1 || size > 25) {
        fputs("usage: baseline FIRST LAST SIZE\n", stderr);
        return 2;
    }
    for (int card = 0; card < DECK; card++)
        for (int other = 0; other < DECK; other++) {
            bool same_suit = card % 4 == other % 4;
            if (other != card && (same_suit || card / 4 == other / 4)) matches[card] |= bit(other);
            if (other > card && same_suit) prey[card] |= bit(other);
        }
    unsigned long long first = strtoull(argv[1], NULL, 10), last = strtoull(argv[2], NULL, 10), met = 0;
    for (uint64_t number = first; number <= last; number++) met += meets_bound(number);
    printf("%llu of %llu deals won at their bound\n", met, last - first + 1);
    return 0;
}
