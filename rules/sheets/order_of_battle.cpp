// An order of battle: a row for each unit, turned into the actions that muster it.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rules/notation/actions.h"
#include "rules/sheets/layout.h"
#include "rules/sheets/sheets.h"
#include "rules/text.h"

namespace adjutant::rules {
namespace {

using namespace sheets;

constexpr const char* kLeaderRating = "leader-rating";
// The heading of a unit's trait called `leader`, which the leader's name would otherwise hide.
constexpr const char* kLeaderDie = "leader-die";

// Sides, brigades and leaders go by their names here, not by their ids.
bool is_of_the_command(std::string_view name) {
  return name == "side" || name == "brigade" || name == "leader" || name == kLeaderRating;
}

std::vector<Column> columns_of(const System& system) {
  const Named<std::vector<std::string>> also{{"side", {"army", "force"}},
                                             {"id", {"unit-id"}},
                                             {"name", {"unit", "unit-name", "regiment"}},
                                             {"type", {"unit-type", "troop-type", "troops"}},
                                             {"figures", {"figs", "strength", "size"}}};
  std::vector<Column> columns;
  for (FieldType fact : system.action(Verb::unit).facts) {
    // An order of battle lists fresh units, and a club's own "Status" column means something else.
    if (fact.name == "status" || fact.name == "casualties") continue;
    if (fact.name == "leader") fact.name = kLeaderDie;
    Column& column = columns.emplace_back(
        Column{is_of_the_command(fact.name) ? field::text(fact.name, fact.label) : fact});
    if (const auto* others = find(also, fact.name)) column.also = *others;
  }
  columns.push_back({field::text("leader", "Leader"), {"commander", "general"}});
  FieldType rating = *find_named(system.action(Verb::leader).facts, "rating");
  rating.name = rating.label = kLeaderRating;
  columns.push_back({rating, {"rating"}});
  columns.push_back({field::flag("secret", "Secret"), {"hidden"}});
  return columns;
}

// "Britsh" and "Americans" are slips for a side. "Prussians", "South" and "Army 2" are not.
bool is_slip_for(const std::string& typed, const std::string& known) {
  constexpr std::size_t kShortest = 5;
  const auto is_numbered = [](const std::string& key) {
    const std::string last = split(key, "-").back();
    return last.size() <= 2 || last.find_first_of("0123456789") != std::string::npos;
  };
  return std::min(typed.size(), known.size()) >= kShortest && typed.front() == known.front() &&
         !is_numbered(typed) && !is_numbered(known) && slips_between(typed, known) == 1;
}

// Puts each cell in its one spelling, and drops the gaps.
void tidy(Record& record, const std::vector<Column>& columns) {
  for (const Column& column : columns) {
    const auto cell = record.cells.find(column.field.name);
    if (cell == record.cells.end()) continue;
    if (is_gap(column.field, cell->second)) {
      record.cells.erase(cell);
    } else {
      cell->second = to_string(
          read_cell_at(record.address(cell->first), column.field, cell->first, cell->second));
    }
  }
}

// A merged cell is saved as its text and then blanks. That is what they are only if no side is
// named twice; otherwise a blank is a slip.
void fill_in_sides(std::vector<Record>& records, std::string_view given) {
  std::set<std::string> named;
  const bool merged = std::all_of(records.begin(), records.end(), [&](const Record& record) {
    return record.cell("side").empty() || named.insert(lower(record.cell("side"))).second;
  });
  std::string above;
  for (Record& record : records) {
    std::string& side = record.cells["side"];
    if (side.empty()) side = given.empty() && merged ? above : given;
    if (side.empty()) throw Error("side", "say which side this row is for", record.row);
    above = side;
  }
}

// The ids in use for one kind of thing.
class Ids {
 public:
  bool claim(std::string_view id) { return taken_.insert(lower(id)).second; }

  // "33rd Foot" gives "33rd-foot", and then "33rd-foot-2".
  std::string make(std::string_view name, std::string_view field) {
    constexpr std::size_t kRoomForANumber = 8;
    std::string stem = shortened(key_of(name), kMaxWordBytes - kRoomForANumber);
    stem.erase(stem.find_last_not_of(".-") + 1);
    if (stem.empty()) {
      throw Error(field, fmt::format("{} needs a letter or a digit", in_quotes(name)));
    }
    std::string id = stem;
    while (!claim(id)) id = fmt::format("{}-{}", stem, ++repeats_[stem] + 1);
    return id;
  }

 private:
  std::set<std::string> taken_;
  Named<int> repeats_;
};

// The sides, leaders or brigades met so far, by their side and by either their id or their name.
class Directory {
 public:
  void know(const std::string& side, const std::string& id, const std::string& name) {
    ids_.claim(id);
    known_[{side, key_of(id)}] = id;
    known_.emplace(std::pair(side, key_of(name)), id);
  }

  struct Found {
    std::string id;
    bool is_new = false;
  };
  Found find_or_add(const std::string& side, const std::string& name, std::string_view field) {
    if (const auto found = known_.find({side, key_of(name)}); found != known_.end()) {
      return {found->second};
    }
    const std::string id = ids_.make(name, field);
    know(side, id, name);
    return {id, true};
  }

 private:
  Ids ids_;
  std::map<std::pair<std::string, std::string>, std::string> known_;
};

class Muster {
 public:
  Muster(const System& system, const Battle& battle, const std::vector<Record>& records)
      : system_(system),
        battle_(battle),
        side_count_(battle.sides.size()),
        unit_count_(battle.units.size()) {
    for (const Side& side : battle.sides) {
      sides_.know("", side.id.text, side.name);
      side_names_.push_back(side.name);
    }
    for (const Leader& leader : battle.leaders) {
      leaders_.know(leader.side.text, leader.id.text, leader.name);
    }
    for (const Brigade& brigade : battle.brigades) {
      brigades_.know(brigade.side.text, brigade.id.text, brigade.name);
    }
    for (const Record& record : records) {
      const std::string id = record.cell("id");
      if (!id.empty() && !unit_ids_.claim(id)) {
        throw Error("id", fmt::format("an earlier row has the id {}", in_quotes(id)), record.row);
      }
      ++rows_led_[{key_of(record.cell("side")), key_of(record.cell("leader"))}];
    }
  }

  void add(const Record& record) {
    row_ = record.row;
    const std::string side = add_side(record.cell("side"));
    const std::string leader = add_leader(record, side);
    const std::string brigade = add_brigade(record.cell("brigade"), side, leader);
    const std::string unit = add_unit(record, side, brigade);
    if (unit.empty() && leader.empty() && brigade.empty()) {
      throw Error("name", "the row has only a side; if it is a note, put # before it");
    }
    const bool leads_one_row =
        rows_led_[{key_of(record.cell("side")), key_of(record.cell("leader"))}] == 1;
    // Leaders are in plain sight, so one cannot stand with a hidden unit.
    const bool hidden = record.cell("secret") == "yes";
    if (!leader.empty() && !unit.empty() && brigade.empty() && leads_one_row && !hidden) {
      declare("leader", {{"id", leader}, {"attach", unit}});
    }
  }

  std::vector<SheetAction> take() { return std::move(actions_); }

 private:
  void declare(const char* verb, Fields fields) {
    std::erase_if(fields, [](const Field& field) { return field.value.empty(); });
    actions_.push_back({row_, read_action(system_, {verb, std::move(fields)})});
  }

  std::string add_side(const std::string& name) {
    const Directory::Found side = sides_.find_or_add("", name, "side");
    if (!side.is_new) return side.id;
    for (const std::string& known : side_names_) {
      if (!is_slip_for(key_of(name), key_of(known))) continue;
      throw Error(
          "side",
          fmt::format(
              "unknown side {}; did you mean {}? If it is another side, add it to the game first",
              in_quotes(name), in_quotes(known)));
    }
    side_names_.push_back(name);
    if (++side_count_ > kMaxSides) {
      throw Error("side", fmt::format("over the limit of {} sides a game", kMaxSides));
    }
    declare("side", {{"id", side.id}, {"name", name}});
    return side.id;
  }

  std::string add_leader(const Record& record, const std::string& side) {
    const std::string name = record.cell("leader");
    const std::string rating = record.cell(kLeaderRating);
    if (name.empty() && !rating.empty()) throw Error(kLeaderRating, "this row names no leader");
    if (name.empty()) return "";
    const Directory::Found leader = leaders_.find_or_add(side, name, "leader");
    const bool newly_rated = is_first(ratings_, leader.id, rating, kLeaderRating);
    if (leader.is_new) {
      declare("leader", {{"id", leader.id}, {"side", side}, {"name", name}, {"rating", rating}});
    } else if (newly_rated) {
      declare("leader", {{"id", leader.id}, {"rating", rating}});
    }
    return leader.id;
  }

  std::string add_brigade(const std::string& name, const std::string& side,
                          const std::string& leader) {
    if (name.empty()) return "";
    const Directory::Found brigade = brigades_.find_or_add(side, name, "brigade");
    const bool newly_led = is_first(brigadiers_, brigade.id, leader, "leader");
    if (brigade.is_new) {
      declare("brigade", {{"id", brigade.id}, {"side", side}, {"name", name}, {"leader", leader}});
    } else if (newly_led) {
      declare("brigade", {{"id", brigade.id}, {"leader", leader}});
    }
    return brigade.id;
  }

  // Whether this row is the first to state the value. Later ones may repeat it, but not differ.
  static bool is_first(Named<std::string>& stated, const std::string& id, const std::string& value,
                       const char* field) {
    if (value.empty()) return false;
    const auto [known, is_new] = stated.emplace(id, value);
    if (known->second == value) return is_new;
    throw Error(field, fmt::format("an earlier row gives {} for {}", in_quotes(known->second), id));
  }

  std::string add_unit(const Record& record, const std::string& side, const std::string& brigade) {
    Fields fields;
    for (const auto& [name, text] : record.cells) {
      if (is_of_the_command(name) || name == "id" || name == "secret") continue;
      fields.push_back({name == kLeaderDie ? "leader" : name, text});
    }
    std::string id = record.cell("id");
    if (fields.empty() && id.empty()) return "";
    if (id.empty()) id = new_unit_id(record.cell("name"), side);
    if (battle_.find(UnitId{id}) != nullptr) {
      throw Error("id", fmt::format("there is already a unit {}", in_quotes(id)));
    }
    if (++unit_count_ > kMaxUnits) {
      throw Error("", fmt::format("over the limit of {} units a game", kMaxUnits));
    }
    fields.insert(fields.end(), {{"id", id}, {"side", side}, {"brigade", brigade}});
    if (record.cell("secret") == "yes") fields.push_back({"secret", side});
    declare("unit", std::move(fields));
    return id;
  }

  // It steps round the enemy's ids only, so that a sheet read twice is refused, not doubled.
  std::string new_unit_id(const std::string& name, const std::string& side) {
    if (name.empty()) throw Error("name", "a unit needs a name or an id");
    while (true) {
      std::string id = unit_ids_.make(name, "name");
      const Unit* same = battle_.find(UnitId{id});
      if (same == nullptr || same->side.text == side) return id;
    }
  }

  const System& system_;
  const Battle& battle_;
  std::size_t side_count_;
  std::size_t unit_count_;
  std::vector<std::string> side_names_;
  Directory sides_;
  Directory leaders_;
  Directory brigades_;
  Ids unit_ids_;
  Named<std::string> ratings_;
  Named<std::string> brigadiers_;
  std::map<std::pair<std::string, std::string>, int> rows_led_;  // by side and leader
  int row_ = 0;
  std::vector<SheetAction> actions_;
};

}  // namespace

std::vector<SheetAction> read_order_of_battle(const System& system, std::string_view csv,
                                              const Battle& battle, std::string_view side) {
  const Rows rows = rows_of(csv);
  const std::vector<Column> columns = columns_of(system);
  const auto headings = find_headings(rows, columns);
  if (!headings) throw Error("", "no row has the headings, such as side, name, type and figures");
  std::vector<Record> records = records_under(rows, *headings, columns);
  if (records.empty()) {
    throw Error("", "there are no units under the headings", rows[*headings].number);
  }
  // A game's limit of leaders and of brigades is the same as that of units.
  if (records.size() > kMaxUnits) {
    throw Error("", fmt::format("over the limit of {} units a game", kMaxUnits),
                records[kMaxUnits].row);
  }
  for (Record& record : records) on_row(record.row, [&] { tidy(record, columns); });
  fill_in_sides(records, trim(side));
  Muster muster(system, battle, records);
  for (const Record& record : records) on_row(record.row, [&] { muster.add(record); });
  return muster.take();
}

}  // namespace adjutant::rules
