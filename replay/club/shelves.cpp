#include "replay/club/shelves.h"

#include <fmt/core.h>

#include "replay/codec/packed.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/events.capnp.h"
#include "schemas/shelf.capnp.h"

namespace adjutant::replay {
namespace {

constexpr std::string_view kGames = "game/";

std::string game_key(const std::string& id) { return fmt::format("{}{}", kGames, id); }
std::string branch_key(const journal::BranchKey& key) {
  return fmt::format("branch/{}/{}", key.game, key.branch);
}
std::string seed_key(const std::string& game) { return "seed/" + game; }
std::string revealed_key(const std::string& game) { return "seed-revealed/" + game; }
std::string charts_key(const rules::System& system) {
  return fmt::format("chart/{}/", system.name);
}
std::string forces_key(const rules::System& system) {
  return fmt::format("forces/{}/", system.name);
}

std::string cell_key(const rules::System& system, const rules::Cell& cell) {
  return fmt::format("{}{}/{}/{}", charts_key(system), cell.chart, cell.row, cell.column);
}
std::string replaced_cell_key(const rules::System& system, const rules::Cell& cell) {
  return fmt::format("chart-replaced/{}/{}/{}/{}", system.name, cell.chart, cell.row, cell.column);
}

GameCard read_game(std::string_view id, std::string_view bytes) {
  return unpack<schemas::GameCard>(bytes, "a game's card", [&](schemas::GameCard::Reader in) {
    GameCard card{std::string(id),
                  {text_of(in.getSystem()), text_of(in.getTitle()), in.getGenerated()},
                  journal::Time(std::chrono::milliseconds(in.getCreated())),
                  text_of(in.getLine()),
                  in.getTurn(),
                  in.getEnded()};
    for (const auto side : in.getSides()) card.sides.push_back(text_of(side));
    return card;
  });
}

std::pair<rules::Cell, rules::CellValue> read_cell(std::string_view bytes) {
  return unpack<schemas::CellEntry>(bytes, "a chart cell", [](schemas::CellEntry::Reader in) {
    const auto cell = in.getCell();
    const auto value = in.getValue();
    return std::pair<rules::Cell, rules::CellValue>{
        {text_of(cell.getChart()), text_of(cell.getRow()), text_of(cell.getColumn())},
        {value.isNumber() ? rules::Value(value.getNumber()) : text_of(value.getText()),
         in.getMadeUp()}};
  });
}

std::optional<rules::CellValue> value_in(const std::optional<std::string>& bytes) {
  return bytes ? std::optional(read_cell(*bytes).second) : std::nullopt;
}

std::optional<std::string> packed(const rules::Cell& cell,
                                  const std::optional<rules::CellValue>& value) {
  if (!value) return std::nullopt;
  return pack<schemas::CellEntry>([&](schemas::CellEntry::Builder out) {
    auto place = out.initCell();
    place.setChart(cell.chart);
    place.setRow(cell.row);
    place.setColumn(cell.column);
    std::visit(rules::Overloaded{[&](int number) { out.initValue().setNumber(number); },
                                 [&](const std::string& text) { out.initValue().setText(text); }},
               value->value);
    out.setMadeUp(value->made_up);
  });
}

}  // namespace

GameCard Shelves::game(const std::string& id) const {
  const auto bytes = journal_.shelved(game_key(id));
  if (!bytes) throw Error(Error::Kind::not_found, "there is no game " + rules::in_quotes(id));
  return read_game(id, *bytes);
}

void Shelves::games(const std::string& after,
                    const std::function<bool(const GameCard&)>& visit) const {
  journal_.browse(game_key(""), game_key(after), [&](std::string_view key, std::string_view bytes) {
    return visit(read_game(key.substr(kGames.size()), bytes));
  });
}

journal::ShelfItem Shelves::game_item(const GameCard& card) {
  return {game_key(card.id), pack<schemas::GameCard>([&](schemas::GameCard::Builder out) {
            out.setSystem(card.opening.system);
            out.setTitle(card.opening.title);
            out.setGenerated(card.opening.generated);
            out.setCreated(card.created.time_since_epoch().count());
            out.setLine(card.line);
            out.setTurn(card.turn);
            out.setEnded(card.ended);
            auto sides = out.initSides(card.sides.size());
            for (unsigned i = 0; i < sides.size(); ++i) sides.set(i, card.sides[i]);
          })};
}

BranchCard Shelves::branch(const journal::BranchKey& key) const {
  const auto bytes = journal_.shelved(branch_key(key));
  if (!bytes) return {};
  return unpack<schemas::BranchCard>(*bytes, "a branch's card", [](schemas::BranchCard::Reader in) {
    return BranchCard{
        text_of(in.getTitle()), in.getArchived(), {in.getAt()}, text_of(in.getChange())};
  });
}

journal::ShelfItem Shelves::branch_item(const journal::BranchKey& key, const BranchCard& card) {
  return {branch_key(key), pack<schemas::BranchCard>([&](schemas::BranchCard::Builder out) {
            out.setTitle(card.title);
            out.setArchived(card.archived);
            out.setAt(card.at.number);
            out.setChange(card.change);
          })};
}

std::optional<std::string> Shelves::dice_seed(const std::string& game) const {
  return journal_.shelved(seed_key(game));
}

journal::ShelfItem Shelves::dice_seed_item(const std::string& game, const std::string& seed) {
  return {seed_key(game), seed};
}

bool Shelves::seed_revealed(const std::string& game) const {
  return journal_.shelved(revealed_key(game)).has_value();
}

journal::ShelfItem Shelves::seed_revealed_item(const std::string& game) {
  return {revealed_key(game), "yes"};
}

rules::Charts Shelves::charts(const rules::System& system) const {
  rules::Charts cells;
  journal_.browse(charts_key(system), "", [&](std::string_view, std::string_view bytes) {
    cells.insert(read_cell(bytes));
    return true;
  });
  return cells;
}

std::optional<rules::CellValue> Shelves::cell(const rules::System& system,
                                              const rules::Cell& cell) const {
  return value_in(journal_.shelved(cell_key(system, cell)));
}

journal::ShelfItem Shelves::cell_item(const rules::System& system, const rules::Cell& cell,
                                      const std::optional<rules::CellValue>& value) {
  return {cell_key(system, cell), packed(cell, value)};
}

std::optional<rules::CellValue> Shelves::replaced_cell(const rules::System& system,
                                                       const rules::Cell& cell) const {
  return value_in(journal_.shelved(replaced_cell_key(system, cell)));
}

journal::ShelfItem Shelves::replaced_cell_item(const rules::System& system, const rules::Cell& cell,
                                               const std::optional<rules::CellValue>& value) {
  return {replaced_cell_key(system, cell), packed(cell, value)};
}

std::vector<Forces> Shelves::forces(const rules::System& system) const {
  std::vector<Forces> all;
  journal_.browse(forces_key(system), "", [&](std::string_view, std::string_view bytes) {
    all.push_back(
        unpack<schemas::Forces>(bytes, "an order of battle", [](schemas::Forces::Reader in) {
          return Forces{text_of(in.getName()), text_of(in.getNotation())};
        }));
    return true;
  });
  return all;
}

journal::ShelfItem Shelves::forces_item(const rules::System& system, const Forces& forces) {
  const std::string key = forces_key(system) + rules::lower(forces.name);
  if (forces.notation.empty()) return {key, std::nullopt};
  return {key, pack<schemas::Forces>([&](schemas::Forces::Builder out) {
            out.setName(forces.name);
            out.setNotation(forces.notation);
          })};
}

}  // namespace adjutant::replay
