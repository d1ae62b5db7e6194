// The club's hostiles deck (PW-1). Its cards are numbered from 1, and kept as club charts.
#include <fmt/core.h>

#include "rules/among.h"
#include "rules/pony_wars/pony_wars.h"
#include "rules/text.h"

namespace adjutant::rules::pony_wars {
namespace {

constexpr int kMostCards = kMaxPoolDieSides;

// What the battle remembers: the numbers drawn since the last shuffle, and this turn's draw.
constexpr MemoKey<std::vector<int>> kDiscards{"discards", Lasts::game};
constexpr MemoKey<Mark> kCardDrawn{"card-drawn"};

struct Card {
  std::optional<int> number;
  std::optional<std::string> text;
  std::optional<std::string> arrivals;
  bool shuffle = false;
};

FieldType card_number(std::string_view name, std::string_view label) {
  return field::number(name, label, 1, kMostCards);
}

FieldType card_text(std::string_view name, std::string_view label) {
  return field::text(name, label).such_as({"Nothing stirs", "Dust on the horizon"});
}

std::vector<int> cards_left(int deck_size, const std::vector<int>& drawn) {
  std::vector<int> left;
  for (int number = 1; number <= deck_size; ++number) {
    if (!among(number, drawn)) left.push_back(number);
  }
  return left;
}

// The die has a side for each card left, lowest number first.
int draw_by_die(std::vector<int>& drawn, Table& table) {
  const int deck_size = table.rule("cards", Cell{"deck-size", "hostiles"});
  if (cards_left(deck_size, drawn).empty()) {
    table.note("PW-1", "The deck has run out, and is shuffled");
    drawn.clear();
  }
  const std::vector<int> left = cards_left(deck_size, drawn);
  const int sides = static_cast<int>(left.size());
  const int place = sides == 1 ? 1 : table.roll("draw", Die{sides});
  return table.rule("card", Sum{left.at(place - 1),
                                fmt::format("place {} among the {} left", place, sides), "PW-1"});
}

void discard(int number, std::vector<int>& drawn, Table& table) {
  if (!among(number, drawn)) {
    drawn.push_back(number);
    return;
  }
  table.note("PW-1",
             fmt::format("Card {} has come round again, so the deck counts as shuffled", number));
  drawn = {number};
}

Effects card(const Battle& battle, const Card& order, Table& table) {
  if (battle.memory.has(kCardDrawn)) table.warn("PW-1", "A card has already been drawn this turn");
  std::vector<int> drawn = order.shuffle ? std::vector<int>{} : battle.memory[kDiscards];
  const auto outcome = table.outcome_word("text");
  if (outcome) table.note("PW-1", "The card reads: " + *outcome);
  const bool read_out = order.text || outcome;

  if (order.number || !read_out) {
    const int number = order.number ? *order.number : draw_by_die(drawn, table);
    discard(number, drawn, table);
    if (!read_out) {
      const Value text = table.cell({"deck", std::to_string(number)});
      table.note("PW-1", fmt::format("Card {} reads: {}", number, to_string(text)));
    }
  }
  return {remember({}, kCardDrawn), remember({}, kDiscards, drawn)};
}

}  // namespace

std::vector<ChartType> deck_charts() {
  return {
      {"deck", "Hostiles deck", "PW-1", card_number("card", "Card number"), std::nullopt,
       card_text("text", "what the card says")},
      {"deck-size", "Cards in the deck", "PW-1", field::choice("deck", "Deck", {"hostiles"}),
       std::nullopt, card_number("cards", "how many cards it has").such_as({12, 20})},
  };
}

ActionType card_action() {
  return Describe<Card>("card", "Hostiles card",
                        "Hostiles card[ {number}][: {text}][. Arrivals: {arrivals}]", card)
      .cites({"PW-1"})
      .in_phases({kCardPhase})
      .fact(&Card::number,
            card_number("number", "Card number, if drawn by hand").such_as({1, 2, 3, 4, 5, 6}))
      .fact(&Card::text, card_text("text", "Its text, if not in the club's deck"))
      .fact(
          &Card::arrivals,
          field::text("arrivals", "Who arrives, and where").such_as({"A war band, from the north"}))
      .fact(&Card::shuffle, field::flag("shuffle", "Shuffle first"))
      .calculates(card_number("cards", "Cards in the deck"))
      .calculates(card_number("card", "Card drawn"))
      .rolls({.name = "draw", .label = "Draw from the cards left", .rolled_for = ""})
      .outcome(card_text("text", "What the card says"))
      .never_secret()
      .done();
}

}  // namespace adjutant::rules::pony_wars
