// Phase cards. A hand is in the memory of whoever saw it drawn; a card played is on its unit.
#include <fmt/core.h>

#include <algorithm>

#include "rules/error.h"
#include "rules/text.h"
#include "rules/washingtons_wars/washingtons_wars.h"

namespace adjutant::rules::washingtons_wars {
namespace {

using Role = FieldType::Role;
struct Pile : Named<int> {};  // how many of each card

constexpr const char* kWild = "wild";
constexpr const char* kNoCards = "none";
// One for each leader: the battle remembers his hand, and a unit the cards that he played on it.
constexpr MemoFamily<Pile> kHand{"hand"};
constexpr MemoFamily<Pile> kPlayedBy{"played-by"};

Pile pile_of(std::string_view list) {
  Pile pile;
  for (const std::string& card : list_in<std::string>(std::string(list))) {
    if (card != kNoCards) ++pile[card];
  }
  return pile;
}

std::string list_of(const Pile& pile) {
  Words list;
  for (const auto& [card, count] : pile) list.insert(list.end(), std::max(count, 0), card);
  return list.empty() ? kNoCards : join(list, ",");
}

Value to_value(const Pile& pile) { return list_of(pile); }

bool from_value(const Value& value, Pile& pile) {
  pile = pile_of(to_string(value));
  return true;
}

int size_of(const Pile& pile) {
  int size = 0;
  for (const auto& [card, count] : pile) size += std::max(count, 0);
  return size;
}

void take_out(Pile& pile, const Pile& taken) {
  for (const auto& [card, count] : taken) pile[card] -= count;
}

std::string tidy_cards(std::string_view text) {
  if (same_word(text, kNoCards)) return kNoCards;
  Pile pile;
  for (const std::string& card : split(lower(text), ",; ")) {
    if (!among(card, cards())) throw Error("", unknown("card", card, cards()));
    ++pile[card];
  }
  if (pile.empty()) throw Error("", "list the cards, such as 1,1,3,wild");
  if (size_of(pile) > kMaxDice) throw Error("", fmt::format("more than {} cards", kMaxDice));
  return list_of(pile);
}

// What a leader still holds, if the action can see his hand. A card overplayed counts below zero.
std::optional<Pile> cards_left(const Battle& battle, const LeaderId& leader) {
  if (!battle.memory.has(kHand.of(leader.text))) return std::nullopt;
  Pile left = battle.memory[kHand.of(leader.text)];
  for (const Unit& unit : battle.units) take_out(left, unit.memory[kPlayedBy.of(leader.text)]);
  return left;
}

LeaderId brigadier(const Battle& battle, const Unit& unit) {
  const Brigade* brigade = battle.find(unit.brigade);
  return brigade != nullptr ? brigade->leader : LeaderId{};
}

void check_sequence(const Battle& battle, Table& table) {
  if (!uses_cards(battle)) table.warn("WW-7", "This game does not use the card sequence");
}

struct Draw {
  LeaderId leader;
  bool centralised = false;
  std::optional<int> units;
};

// WW-7
Sum hand_size(const Battle& battle, const Draw& order, Effects& effects, Table& table) {
  const auto led = std::count_if(battle.units.begin(), battle.units.end(), [&](const Unit& unit) {
    return !unit.gone() && brigadier(battle, unit) == order.leader;
  });
  return Sum{leader_rating(battle[order.leader], effects, table), "the leader's rating", "WW-7"}
      .add(order.units.value_or(static_cast<int>(led)), "one for each unit", "WW-7")
      .add_if(order.centralised, 1, "centralised", "WW-7");
}

// The club's deck, less the other hands that the action can see.
Pile deck_for(const Battle& battle, const LeaderId& drawer, Table& table) {
  Pile deck;
  for (const std::string& card : cards()) deck[card] = table.term({"deck", card}).total();
  for (const Leader& leader : battle.leaders) {
    if (leader.id != drawer) take_out(deck, battle.memory[kHand.of(leader.id.text)]);
  }
  return deck;
}

// A card is a roll of a die with a side for each card left, counted off from the 1s to the wilds.
std::string draw_one(const Pile& deck, Table& table) {
  int place = table.faces("card", 1, Die{size_of(deck)}).front();
  for (const auto& [card, count] : deck) {
    place -= std::max(count, 0);
    if (place <= 0) return card;
  }
  return kWild;
}

Pile deal(Pile deck, int size, Table& table) {
  if (size > size_of(deck)) table.warn("WW-7", "The deck runs out");
  Pile hand;
  for (int drawn = 0; drawn < size && size_of(deck) > 0; ++drawn) {
    const std::string card = draw_one(deck, table);
    --deck[card];
    ++hand[card];
  }
  return hand;
}

Effects draw(const Battle& battle, const Draw& order, Table& table) {
  const Leader& leader = battle[order.leader];
  check_sequence(battle, table);
  if (leader.killed) table.warn("WW-7", leader.name + " has been killed");
  if (battle.memory.has(kHand.of(leader.id.text))) {
    table.warn("WW-7", leader.name + " has drawn already this turn");
  }
  Effects effects;
  const int due =
      std::max(table.rule("size", [&] { return hand_size(battle, order, effects, table); }), 0);
  const auto stated = table.outcome_word("cards");
  const Pile hand =
      stated ? pile_of(*stated) : deal(deck_for(battle, leader.id, table), due, table);
  if (stated && size_of(hand) != due) {
    table.warn("WW-7", fmt::format("{} is due {}", leader.name, counted(due, "card", "cards")));
  }
  if (table.wants_working()) table.note("WW-7", leader.name + " holds " + list_of(hand));
  effects += remember({}, kHand.of(leader.id.text), hand);
  return effects;
}

struct Activate {
  UnitId unit;
  std::string card;
  std::optional<LeaderId> leader;
  bool close = false;
};

Effects play_card(const Battle& battle, const Unit& unit, const Activate& order, Table& table) {
  const LeaderId player = order.leader.value_or(brigadier(battle, unit));
  if (!player) return {};
  if (battle[player].side != unit.side) table.warn("WW-9", unit, "get another side's card");
  auto left = table.wants_working() ? cards_left(battle, player) : std::nullopt;
  if (left && (*left)[order.card] <= 0) {
    table.warn("WW-9", fmt::format("{} holds no card {}", battle[player].name, order.card));
  }
  const auto key = kPlayedBy.of(player.text);
  Pile played = unit.memory[key];
  ++played[order.card];
  return remember(unit.id, key, played);
}

// WW-9
Effects activate(const Battle& battle, const Activate& order, Table& table) {
  const Unit& unit = battle[order.unit];
  check_sequence(battle, table);
  const bool wild = order.card == kWild;
  if (!wild && battle.phase.starts_with("phase-") && battle.phase != "phase-" + order.card) {
    table.warn("WW-9", unit, "need a card of this phase, or a wildcard");
  }
  const int activations = unit.memory[kActivations] + 1;
  if (activations > (order.close ? 2 : 1)) {
    table.warn("WW-9", unit, "are activated once a turn, or twice if close to their leader");
  }
  Effects effects = keep_order(battle, unit, wild ? Stage::wildcards : Stage::naming, table);
  effects += play_card(battle, unit, order, table);
  effects += {remember(unit.id, kActivations, activations),
              remember(unit.id, kActive, battle.phase), forget(unit.id, kActionParts)};
  return effects;
}

struct Hand {
  LeaderId leader;
  std::optional<LeaderId> shown_to;
  bool in_contact = false;
};

// WW-10
Effects look_at_hand(const Battle& battle, const Hand& order, Table& table) {
  if (!table.wants_working()) return {};
  const Leader& leader = battle[order.leader];
  if (order.shown_to && !(order.in_contact && battle[*order.shown_to].side == leader.side)) {
    table.warn("WW-10", "A hand is shown only to a team-mate whose leader is in contact");
  }
  const auto left = cards_left(battle, leader.id);
  if (!left) {
    table.note("WW-10", leader.name + " has no hand that can be seen from here");
    return {};
  }
  table.note("WW-10", fmt::format("{} holds {}", leader.name, list_of(*left)));
  for (const auto& [card, count] : *left) {
    if (count >= 0) continue;
    table.warn("WW-9",
               fmt::format("{} played card {} more often than it was drawn", leader.name, card));
  }
  return {};
}

}  // namespace

Words cards() { return {"1", "2", "3", "4", kWild}; }

Effects forget_cards(const Unit& unit) {
  Effects effects;
  for (const auto& [name, memo] : unit.memory.memos) {
    if (const auto leader = kPlayedBy.member(name))
      effects += forget(unit.id, kPlayedBy.of(*leader));
  }
  return effects;
}

ActionTypes card_actions() {
  const FieldType leader = field::leader("leader", "The player's leader").in_role(Role::actor);
  return {
      Describe<Draw>("draw", "Draw cards", "{leader} draws cards", draw)
          .cites({"WW-7", "WW-10"})
          .in_phases({"initiative", "cards"})
          .fact(&Draw::leader, leader)
          .fact(&Draw::centralised, field::flag("centralised", "His units are centralised"))
          .fact(&Draw::units,
                field::number("units", "Units, if not his brigades'", 0, 100).such_as({4}))
          .asks(rating_decision())
          .calculates(field::number("size", "Cards to draw", 0, kMaxDice))
          .rolls({.name = "card", .label = "Card from the deck", .rolled_for = ""})
          .outcome(field::text("cards", "Cards drawn, such as 1,1,3,wild")
                       .shaped_by(tidy_cards)
                       .such_as({"1,2,3,4,wild"}))
          .done(),
      Describe<Activate>("activate", "Activate", "{unit} are activated with card {card}", activate)
          .cites({"WW-8", "WW-9"})
          .in_phases(card_phases_and({}))
          .fact(&Activate::unit, field::actor("Unit"))
          .fact(&Activate::card, field::choice("card", "Card played", cards()))
          .fact(&Activate::leader, field::leader("leader", "Whose card, if not its brigadier's"))
          .fact(&Activate::close, field::flag("close", "Close to the player's leader"))
          .done(),
      Describe<Hand>("hand", "Look at a hand", "{leader}'s hand is looked at[ by {shown-to}]",
                     look_at_hand)
          .cites({"WW-9", "WW-10"})
          .fact(&Hand::leader, leader)
          .fact(&Hand::shown_to, field::leader("shown-to", "Shown to this team-mate"))
          .fact(&Hand::in_contact, field::flag("in-contact", "The two leaders are in contact"))
          .done(),
  };
}

}  // namespace adjutant::rules::washingtons_wars
