// What units and sides are: profiles, weapons, types, statuses, counters and memory.
#include "rules/packs/reader/parts.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/words.h"

namespace adjutant::rules::packs {
namespace {

class TroopReader {
 public:
  using Op = Formula::Op;
  using Kind = Type::Kind;

  explicit TroopReader(Reader& reader)
      : reader_(reader), pack_(reader.pack), system_(reader.system) {}

  void read(Section& top) {
    name_common_parts();
    read_statuses(top.take("statuses"));
    read_profile(top.take("profile"));
    for (const Node& node : reader_.entries(top.take("counters"))) {
      read_counter(node, Op::counter, pack_.unit_parts, pack_.counters, system_.counters);
    }
    for (const Node& node : reader_.entries(top.take("side-counters"))) {
      read_counter(node, Op::side_counter, pack_.side_parts, pack_.side_counters,
                   system_.side_counters);
    }
    read_memory(top.take("memory"));
    read_weapon_profile(top.take("weapon-profile"));
    for (const Node& node : reader_.entries(top.take("weapons"), kMaxTypes)) read_weapon(node);
    read_types(top.take("types"), top.take("default-type"));
  }

 private:
  void name_common_parts() {
    const auto part = [](Op op, Kind kind, const char* label) {
      return Formula{op, {kind}, 0, "", label};
    };
    pack_.unit_parts = {{"figures", part(Op::figures, Kind::number, "figures")},
                        {"casualties", part(Op::casualties, Kind::number, "casualties")},
                        {"full-strength", part(Op::full_strength, Kind::number, "full strength")},
                        {"in-fight", part(Op::in_fight, Kind::flag, "")},
                        {"side", part(Op::side, Kind::side, "")},
                        {kPointsTrait, {Op::trait, {}, 0, kPointsTrait, "points"}}};
    pack_.trait_ranges[kPointsTrait] = {};
    pack_.side_parts = {{"score", part(Op::score, Kind::number, "victory points")},
                        {"units", part(Op::side_units, Kind::number, "units")}};
  }

  // Whether the name can follow a unit's or a side's, and be a field of `unit` and `adjust`.
  bool is_free(const Node& node, const Scope& parts) {
    if (!reader_.is_name(node, node.key,
                         {"id", "name", "type", "status", "brigade", "x", "y", "facing", "unit",
                          "losses", "counter", "by", "value", "did", "passed", "owes", "weapons",
                          "points-each", "wounds-taken"})) {
      return false;
    }
    if (!parts.contains(node.key)) return true;
    reader_.mistake(node, "this name is in use already: choose another");
    return false;
  }

  void read_statuses(const Node* statuses) {
    static const Named<Condition> kMeanings{{"sound", kSound},
                                            {"unsteady", kUnsteady},
                                            {"giving-ground", kGivingGround},
                                            {"fleeing", kFleeing},
                                            {"eliminated", kEliminated}};
    std::vector<std::string> all{kGood, kDestroyed, kWithdrawn};
    for (const Node& node : reader_.entries(statuses)) {
      if (!reader_.is_name(node, node.key, {kGood, kDestroyed, kWithdrawn})) continue;
      const auto meaning = reader_.one_of(
          node, "meaning", {"sound", "unsteady", "giving-ground", "fleeing", "eliminated"});
      const Condition condition = kMeanings.at(meaning.value_or("sound"));
      system_.statuses.emplace_back(node.key, condition);
      if (condition.out_of_fight) pack_.out_of_fight.push_back(node.key);
      all.push_back(node.key);
    }
    pack_.unit_parts["status"] = {Op::status, pack_.words.type_of(all)};
  }

  void read_profile(const Node* profile) {
    for (const Node& node : reader_.entries(profile)) {
      const bool free = is_free(node, pack_.unit_parts);
      const Declared trait = read_declared(reader_, node, Use::profile);
      if (!free) continue;
      pack_.unit_parts[node.key] = reading_of(reader_, trait, Op::trait);
      pack_.trait_ranges[node.key] = {0, trait.field.min, trait.field.max};
      system_.traits.push_back(trait.field);
      if (node.key != kWounds) continue;
      if (!trait.type.is(Kind::number))
        reader_.mistake(node, "the wounds of a figure are a number");
      pack_.unit_parts["wounds-taken"] = {Op::counter, {}, 0, kWounds, "wounds taken"};
      pack_.counters[kWounds] = {};
      system_.counters.push_back(field::number(kWounds, "Wounds on the hurt figure", 0, kMaxNumber)
                                     .counted_as("wound marker", "wound markers"));
    }
  }

  // `pins = 0` is short for `pins = { start = 0 }`.
  void read_counter(const Node& node, Op op, Scope& parts, Named<Range>& ranges,
                    std::vector<FieldType>& described) {
    Node full = node;
    if (node.kind != Node::Kind::table) {
      full = {.line = node.line, .key = node.key, .items = {node}};
      full.items.front().key = "start";
    }
    Section section(reader_, full);
    Range range;
    range.min = section.number("min", -kMaxNumber, 0).value_or(0);
    range.max = section.number("max", 0).value_or(kMaxNumber);
    range.start = section.number("start", range.min, range.max).value_or(0);
    const std::string one = section.text("one");
    const std::string many = section.text("many", one.empty() ? in_words(node.key) : one + "s");
    section.finish();
    if (!is_free(node, parts)) return;
    parts[node.key] = {op, {}, 0, node.key, many};
    ranges[node.key] = range;
    described.push_back(field::number(node.key, label_from(many), range.min, range.max)
                            .counted_as(one.empty() ? many : one, many));
  }

  void read_memory(const Node* memory) {
    for (const Node& node : reader_.entries(memory)) {
      const Declared memo = read_declared(reader_, node, Use::memory);
      if (kDid.member(node.key) || kPassed.member(node.key)) {
        reader_.mistake(node, "names that start like this are kept for actions: choose another");
      } else if (is_free(node, pack_.unit_parts)) {
        pack_.unit_parts[node.key] = reading_of(reader_, memo, Op::memo);
        pack_.memory[node.key] = memo.lasts;
      }
    }
  }

  void read_weapon_profile(const Node* profile) {
    pack_.weapon_parts = {{"weapon", {Op::weapon, {Kind::flag}}},
                          {"weapon.count", {Op::weapon_count, {}, 0, "", "weapons"}}};
    for (const Node& node : reader_.entries(profile)) {
      const Declared line = read_declared(reader_, node, Use::weapon);
      if (!reader_.is_name(node, node.key, {"unit", "id", "name", "count", "among", "label"}))
        continue;
      pack_.weapon_parts["weapon." + node.key] = reading_of(reader_, line, Op::weapon_field);
      system_.weapon_fields.push_back(line.field);
    }
  }

  Named<Value> values_in(Section& section, const std::vector<FieldType>& fields) {
    Named<Value> values;
    for (const FieldType& field : fields) {
      const Node* node = section.take(field.name);
      if (auto value = node != nullptr ? reader_.value(*node, field) : std::nullopt) {
        values[field.name] = *std::move(value);
      }
    }
    return values;
  }

  bool is_id(const Node& node) {
    if (is_word(node.key) && node.key == lower(node.key) && node.key.size() <= kMaxWordBytes)
      return true;
    reader_.mistake(node, "this name must be small letters, digits and hyphens");
    return false;
  }

  void read_weapon(const Node& node) {
    Section section(reader_, node);
    StockWeapon weapon{node.key, section.text("label", label_from(node.key))};
    weapon.values = values_in(section, system_.weapon_fields);
    section.finish();
    if (is_id(node)) pack_.weapons.push_back(std::move(weapon));
  }

  TroopType read_type(const Node& node) {
    Section section(reader_, node);
    TroopType type{values_in(section, system_.traits)};
    if (const auto points = section.number(kPointsTrait, 0)) type.traits[kPointsTrait] = *points;
    type.points_each = section.number("points-each", 0);
    for (const auto& [name, range] : pack_.counters) {
      if (name == kWounds && pack_.unit_parts.contains("wounds-taken")) continue;
      if (const auto count = section.number(name, range.min, range.max))
        type.counters[name] = *count;
    }
    const Node* weapons = section.take("weapons");
    type.weapons = reader_.words(weapons);
    for (const std::string& weapon : type.weapons) {
      if (find_named(pack_.weapons, weapon) != nullptr) continue;
      reader_.mistake(*weapons, unknown("weapon", weapon, names_of(pack_.weapons)));
    }
    section.finish();
    return type;
  }

  void read_types(const Node* types, const Node* usual) {
    std::vector<std::string> all;
    if (types != nullptr && types->kind == Node::Kind::list) {
      all = reader_.words(types);
    } else {
      for (const Node& node : reader_.entries(types, kMaxTypes)) {
        TroopType type = read_type(node);
        if (!is_id(node)) continue;
        pack_.types[node.key] = std::move(type);
        all.push_back(node.key);
      }
    }
    system_.unit_type =
        field::words("type", "Kind of unit").or_else("troops").such_as({"infantry", "cavalry"});
    if (!all.empty()) {
      system_.unit_type = field::choice("type", "Troop type", all);
      pack_.unit_parts["type"] = {Op::type, pack_.words.type_of(all)};
    }
    if (usual != nullptr) system_.unit_type.fallback = reader_.value(*usual, system_.unit_type);
  }

  Reader& reader_;
  Pack& pack_;
  System& system_;
};

}  // namespace

void read_troops(Reader& reader, Section& top) { TroopReader(reader).read(top); }

}  // namespace adjutant::rules::packs
