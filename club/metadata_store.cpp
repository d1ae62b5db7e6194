#include "club/metadata_store.h"

#include <fmt/core.h>

#include "club/codec/packed.h"
#include "journal/journal.h"
#include "rules/error.h"
#include "rules/text.h"
#include "schemas/events.capnp.h"
#include "schemas/metadata.capnp.h"

namespace adjutant::club {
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

// A pack's charts may have been edited since the club entered the cell.
bool fits(const rules::System& system, const rules::Cell& cell, const rules::CellValue& value) {
  if (system.pack.empty()) return true;
  try {
    const rules::FieldType& type = system.chart(cell.chart).value;
    return system.cell(cell.chart, cell.row, cell.column) == cell &&
           rules::read_value(type, "", rules::to_string(value.value)) == value.value;
  } catch (const rules::Error&) {
    return false;
  }
}

std::string cell_key(const rules::System& system, const rules::Cell& cell) {
  return fmt::format("{}{}/{}/{}", charts_key(system), cell.chart, cell.row, cell.column);
}
std::string cell_sources_key(const rules::System& system, const rules::Cell& cell) {
  return fmt::format("chart-sources/{}/{}/{}/{}", system.name, cell.chart, cell.row, cell.column);
}

GameSummary read_game(std::string_view id, std::string_view bytes) {
  return unpack<schemas::GameSummary>(
      bytes, "a game's summary", [&](schemas::GameSummary::Reader in) {
        GameSummary summary{std::string(id),
                            {text_of(in.getSystem()), text_of(in.getTitle()), in.getGenerated(),
                             text_of(in.getDate())},
                            journal::Time(std::chrono::milliseconds(in.getCreated())),
                            text_of(in.getLine()),
                            in.getTurn(),
                            in.getEnded()};
        summary.opening.id = text_of(in.getFileId());
        for (const auto side : in.getSides()) summary.sides.push_back(text_of(side));
        for (const auto side : in.getSideIds()) summary.side_ids.push_back(text_of(side));
        for (const auto name : in.getSidePlayers()) summary.side_players.push_back(text_of(name));
        summary.system_label = text_of(in.getSystemLabel());
        summary.winner = text_of(in.getWinner());
        summary.archived = in.getArchived();
        summary.test = in.getTest();
        summary.binned = in.getBinned();
        return summary;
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

std::string packed(const rules::Cell& cell, const rules::CellValue& value) {
  return pack<schemas::CellEntry>([&](schemas::CellEntry::Builder out) {
    auto place = out.initCell();
    place.setChart(cell.chart);
    place.setRow(cell.row);
    place.setColumn(cell.column);
    std::visit(rules::Overloaded{[&](int number) { out.initValue().setNumber(number); },
                                 [&](const std::string& text) { out.initValue().setText(text); }},
               value.value);
    out.setMadeUp(value.made_up);
  });
}

}  // namespace

GameSummary MetadataStore::game(const std::string& id) const {
  const auto bytes = journal_.shelved(game_key(id));
  if (!bytes)
    throw replay::Error(replay::Error::Kind::not_found, "there is no game " + rules::in_quotes(id));
  return read_game(id, *bytes);
}

void MetadataStore::games(const std::string& after,
                          const std::function<bool(const GameSummary&)>& visit) const {
  journal_.browse(game_key(""), game_key(after), [&](std::string_view key, std::string_view bytes) {
    const GameSummary summary = read_game(key.substr(kGames.size()), bytes);
    return summary.binned || visit(summary);
  });
}

journal::ShelfItem MetadataStore::game_item(const GameSummary& summary) {
  return {game_key(summary.id), pack<schemas::GameSummary>([&](schemas::GameSummary::Builder out) {
            out.setSystem(summary.opening.system);
            out.setTitle(summary.opening.title);
            out.setGenerated(summary.opening.generated);
            out.setDate(summary.opening.date);
            if (!summary.opening.id.empty()) out.setFileId(summary.opening.id);
            out.setCreated(summary.created.time_since_epoch().count());
            out.setLine(summary.line);
            out.setTurn(summary.turn);
            out.setEnded(summary.ended);
            const auto fill = [](auto list, const std::vector<std::string>& texts) {
              for (unsigned i = 0; i < list.size(); ++i) list.set(i, texts[i]);
            };
            fill(out.initSides(summary.sides.size()), summary.sides);
            fill(out.initSideIds(summary.side_ids.size()), summary.side_ids);
            fill(out.initSidePlayers(summary.side_players.size()), summary.side_players);
            out.setSystemLabel(summary.system_label);
            out.setWinner(summary.winner);
            out.setArchived(summary.archived);
            out.setTest(summary.test);
            out.setBinned(summary.binned);
          })};
}

BranchSummary MetadataStore::branch(const journal::BranchKey& key) const {
  const auto bytes = journal_.shelved(branch_key(key));
  if (!bytes) return {};
  return unpack<schemas::BranchSummary>(*bytes, "a branch's summary",
                                        [](schemas::BranchSummary::Reader in) {
                                          return BranchSummary{text_of(in.getTitle()),
                                                               in.getArchived(),
                                                               {in.getAt()},
                                                               text_of(in.getChange()),
                                                               text_of(in.getQuestion())};
                                        });
}

journal::ShelfItem MetadataStore::branch_item(const journal::BranchKey& key,
                                              const BranchSummary& summary) {
  return {branch_key(key), pack<schemas::BranchSummary>([&](schemas::BranchSummary::Builder out) {
            out.setTitle(summary.title);
            out.setArchived(summary.archived);
            out.setAt(summary.at.number);
            out.setChange(summary.change);
            out.setQuestion(summary.question);
          })};
}

std::optional<std::string> MetadataStore::dice_seed(const std::string& game) const {
  return journal_.shelved(seed_key(game));
}

journal::ShelfItem MetadataStore::dice_seed_item(const std::string& game, const std::string& seed) {
  return {seed_key(game), seed};
}

bool MetadataStore::seed_revealed(const std::string& game) const {
  return journal_.shelved(revealed_key(game)).has_value();
}

journal::ShelfItem MetadataStore::seed_revealed_item(const std::string& game) {
  return {revealed_key(game), "yes"};
}

rules::Charts MetadataStore::charts(const rules::System& system) const {
  rules::Charts cells;
  journal_.browse(charts_key(system), "", [&](std::string_view, std::string_view bytes) {
    const auto [cell, value] = read_cell(bytes);
    if (fits(system, cell, value)) cells.emplace(cell, value);
    return true;
  });
  return cells;
}

std::optional<rules::CellValue> MetadataStore::cell(const rules::System& system,
                                                    const rules::Cell& cell) const {
  const std::optional<rules::CellValue> value = value_in(journal_.shelved(cell_key(system, cell)));
  return value && fits(system, cell, *value) ? value : std::nullopt;
}

journal::ShelfItem MetadataStore::cell_item(const rules::System& system, const rules::Cell& cell,
                                            const std::optional<rules::CellValue>& value) {
  if (!value) return {cell_key(system, cell), std::nullopt};
  return {cell_key(system, cell), packed(cell, *value)};
}

CellSources MetadataStore::cell_sources(const rules::System& system,
                                        const rules::Cell& cell) const {
  const auto bytes = journal_.shelved(cell_sources_key(system, cell));
  if (!bytes) return {this->cell(system, cell)};
  return unpack<schemas::CellSources>(
      *bytes, "a chart cell's sources", [](schemas::CellSources::Reader in) {
        CellSources sources;
        if (in.hasBase()) sources.base = read_cell(bytes_of(in.getBase())).second;
        for (const auto entry : in.getEntries()) {
          sources.entries.push_back({text_of(entry.getGame()),
                                     {entry.getAction()},
                                     read_cell(bytes_of(entry.getValue())).second,
                                     entry.getUndone()});
        }
        return sources;
      });
}

journal::ShelfItem MetadataStore::cell_sources_item(const rules::System& system,
                                                    const rules::Cell& cell,
                                                    const CellSources& sources) {
  const std::string key = cell_sources_key(system, cell);
  if (sources.entries.empty()) return {key, std::nullopt};
  return {key, pack<schemas::CellSources>([&](schemas::CellSources::Builder out) {
            if (sources.base) out.setBase(data_of(packed(cell, *sources.base)));
            auto entries = out.initEntries(sources.entries.size());
            for (unsigned i = 0; i < entries.size(); ++i) {
              const CellSources::Entry& entry = sources.entries[i];
              entries[i].setGame(entry.game);
              entries[i].setAction(entry.action.number);
              entries[i].setValue(data_of(packed(cell, entry.value)));
              entries[i].setUndone(entry.undone);
            }
          })};
}

std::vector<Forces> MetadataStore::forces(const rules::System& system) const {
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

journal::ShelfItem MetadataStore::forces_item(const rules::System& system, const Forces& forces) {
  const std::string key = forces_key(system) + rules::lower(forces.name);
  if (forces.notation.empty()) return {key, std::nullopt};
  return {key, pack<schemas::Forces>([&](schemas::Forces::Builder out) {
            out.setName(forces.name);
            out.setNotation(forces.notation);
          })};
}

}  // namespace adjutant::club
