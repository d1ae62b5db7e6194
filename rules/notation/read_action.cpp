#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/notation/actions.h"
#include "rules/presets.h"
#include "rules/text.h"
#include "rules/weapons.h"

namespace adjutant::rules {
namespace {

const std::vector<std::string> kSources{"table", "server", "simulated"};
const FieldType kSourceField = field::choice("", "", kSources);
const std::vector<std::string> kRollParts{"count", "total", "source", "by", "of", "on", kCriticals};

std::string text_of(const Field& field) {
  return to_string(read_value(field::text("", ""), field.name, field.value));
}

std::string word_of(const Field& field) {
  return to_string(read_value(field::word("", ""), field.name, field.value));
}

int number_of(const Field& field, int max, int min = 0) {
  return std::get<int>(read_value(field::number("", "", min, max), field.name, field.value));
}

Source source_of(const std::string& field, std::string_view text) {
  const std::string word = to_string(read_value(kSourceField, field, text));
  return static_cast<Source>(std::find(kSources.begin(), kSources.end(), word) - kSources.begin());
}

std::vector<int> faces_of(const Field& field, std::optional<Die> die) {
  std::vector<int> faces;
  for (const std::string& piece : split(field.value, ",; ")) {
    std::optional<int> face = whole_number(piece);
    if (face == 0 && die == kD10) face = 10;
    if (!face || *face < (die ? die->lowest() : 0) || *face > (die ? die->highest() : kMaxDice)) {
      throw Error(field.name, fmt::format("{} is not a face of {}", in_quotes(piece),
                                          die ? "the " + to_string(*die) : "a die"));
    }
    faces.push_back(*face);
  }
  if (faces.empty()) throw Error(field.name, "no faces are given");
  if (faces.size() > kMaxDice) {
    throw Error(field.name, fmt::format("over the limit of {} dice a roll", kMaxDice));
  }
  return faces;
}

// Whether the die or the bag has such a face is known only when the rule is run.
std::vector<Face> named_faces_of(const Field& field) {
  std::vector<Face> faces;
  for (const std::string& name : split(lower(text_of(field)), ",; ")) {
    if (name.size() > kMaxWordBytes) throw Error(field.name, "the name of a face is too long");
    faces.push_back({.name = CopyOnWrite(name)});
  }
  if (faces.empty()) throw Error(field.name, "no faces are given");
  if (faces.size() > kMaxDice) {
    throw Error(field.name, fmt::format("over the limit of {} dice a roll", kMaxDice));
  }
  return faces;
}

Faces face_set_of(const Field& field, const StepType& step) {
  Faces faces;
  if (lower(field.value) == "none") return faces;
  for (const int face : faces_of(field, step.die.value_or(Die{kMaxPoolDieSides}))) {
    faces |= exactly(face);
  }
  return faces;
}

Audience audience_in(const Field& field) {
  Audience audience = read_audience(plain_dashes(composed(text_of(field))));
  audience.name = std::string(trim(audience.name));
  const bool named =
      audience.kind == Audience::Kind::side || audience.kind == Audience::Kind::person;
  if (named && audience.name.empty()) {
    throw Error(field.name, "say who may know: a side, umpire or person:NAME");
  }
  if (audience.name.size() > 2 * kMaxWordBytes) throw Error(field.name, "the name is too long");
  return audience;
}

// Gives an Error from `look_up` the field's name.
template <class LookUp>
decltype(auto) for_field(const std::string& field, LookUp look_up) {
  try {
    return look_up();
  } catch (const Error& error) {
    throw Error(field, error.what());
  }
}

class ActionReader {
 public:
  ActionReader(const System& system, const ActionType& type)
      : system_(system), type_(type), action_{.verb = type.name} {}

  void read(const Field& typed) {
    const Field field{field_key(typed.name), typed.value};
    if (!seen_.insert(field.name).second) throw Error(field.name, "this field is given twice");
    const std::size_t dot = field.name.find('.');
    const bool known = dot == std::string::npos ? read_plain(field)
                                                : read_dotted(field, field.name.substr(0, dot),
                                                              field.name.substr(dot + 1));
    if (!known) throw Error(field.name, unknown(type_.name + " field", typed.name, field_names()));
  }

  Action finish() {
    if (with_plus_ != nullptr) state_what_plus_means(*with_plus_);
    for (const FieldType& fact : type_.facts) {
      if (fact.required && !action_.facts.contains(fact.name)) {
        if (fact.kind != FieldType::Kind::unit && takes_facts_from_elsewhere()) continue;
        throw Error(fact.name, fmt::format("{} needs this field: {}", type_.name, fact.label));
      }
    }
    for (auto& [step, roll] : action_.rolls) finish_roll(step, roll);
    // `hit.source=table` alone says nothing, and would not be written back.
    std::erase_if(action_.rolls,
                  [&](const auto& step) { return !action_.server_rolls && step.second == Roll{}; });
    if (action_.audience.secret() && !action_.label.empty()) {
      throw Error("as", "a secret action has no label, since labels are known to everyone");
    }
    return std::move(action_);
  }

 private:
  // The rule then says what is still missing, since only it can see the preset or the weapon.
  [[nodiscard]] bool takes_facts_from_elsewhere() const {
    const bool armed =
        !type_.shared && !system_.weapon_fields.empty() && action_.facts.contains(kWeaponWord);
    return armed || action_.facts.contains(kPresetWord);
  }

  static bool read_into(Named<Value>& values, const std::vector<FieldType>& types,
                        const std::string& name, const Field& field) {
    const FieldType* type = find_named(types, name);
    if (type != nullptr) values[name] = read_value(*type, field.name, field.value);
    return type != nullptr;
  }

  bool read_plain(const Field& field) {
    if (const FieldType* fact = find_named(type_.facts, field.name)) {
      action_.facts[field.name] = read_value(*fact, field.name, field.value);
      if (fact->stated_by_plus && trim(field.value).ends_with('+')) with_plus_ = fact;
      return true;
    }
    if (read_into(action_.decisions, type_.decisions, field.name, field)) return true;
    if (const StepType* step = find_named(type_.steps, field.name)) {
      std::vector<Face>& faces = action_.rolls[field.name].faces;
      if (step->named) {
        faces = named_faces_of(field);
      } else {
        for (const int face : faces_of(field, step->die)) faces.push_back({face});
      }
    } else if (field.name == "as") {
      action_.label = word_of(field);
      if (looks_like_an_id(action_.label)) {
        throw Error("as", "a label must not look like an id, such as a12");
      }
    } else if (field.name == "because") {
      action_.because = word_of(field);
    } else if (field.name == "why") {
      action_.why = text_of(field);
    } else if (field.name == "secret") {
      action_.audience = audience_in(field);
    } else if (field.name == "source") {
      default_source_ = source_of(field.name, field.value);
      action_.server_rolls = default_source_ == Source::server;
    } else if (field.name == "dispute") {
      dispute().claim = text_of(field);
    } else {
      return false;
    }
    return true;
  }

  bool read_dotted(const Field& field, const std::string& head, const std::string& tail) {
    if (head == "rule") return read_into(action_.rulings, type_.calculations, tail, field);
    if (head == "outcome" && read_into(action_.outcomes, type_.outcomes, tail, field)) return true;
    if (field.name == "dispute.what-if") {
      dispute().what_if = word_of(field);
    } else if (field.name == "dispute.decision") {
      dispute().decision = text_of(field);
    } else if (head == "option") {
      const FieldType option = for_field(field.name, [&] { return system_.option(tail).field; });
      action_.options[option.name] = read_value(option, field.name, field.value);
    } else if (head == "chart") {
      read_cell(field, split(tail, "."));
    } else {
      return find_named(type_.steps, head) != nullptr && read_roll_part(field, head, tail);
    }
    return true;
  }

  void read_cell(const Field& field, std::vector<std::string> path) {
    if (path.size() < 2 || path.size() > 3) {
      throw Error(field.name, "name a cell as chart.NAME.ROW.COLUMN");
    }
    path.resize(3);
    const Cell cell =
        for_field(field.name, [&] { return system_.cell(path[0], path[1], path[2]); });
    action_.cells[cell] = read_value(system_.chart(cell.chart).value, field.name, field.value);
  }

  bool read_roll_part(const Field& field, const std::string& step, const std::string& part) {
    Roll& roll = action_.rolls[step];
    const StepType& type = *find_named(type_.steps, step);
    if (part == "count") {
      roll.count = number_of(field, 2 * kMaxDice);
    } else if (part == "total") {
      roll.total = number_of(field, kMaxNumber, type.named ? -kMaxNumber : 0);
    } else if (part == "of") {
      roll.of = number_of(field, kMaxDice);
    } else if (part == "on") {
      roll.on = face_set_of(field, type);
    } else if (part == "again") {
      roll.again = face_set_of(field, type);
    } else if (part == "critical-on") {
      roll.critical_on = face_set_of(field, type);
    } else if (part == "keep") {
      roll.keep = number_of(field, kMaxDice, -kMaxDice);
    } else if (part == "by") {
      roll.by = text_of(field);
    } else if (part == "source") {
      for (const std::string& word : split(field.value, ",; ")) {
        sources_[step].push_back(source_of(field.name, word));
      }
    } else if (part == kCriticals || part == kFumbles || (type.named && !part.empty())) {
      if (roll.parts.size() == kMaxPoolDieSides)
        throw Error(field.name, "no die has so many faces");
      roll.parts[part] = number_of(field, kMaxFigures);
    } else {
      return false;
    }
    return true;
  }

  void state_what_plus_means(const FieldType& fact) {
    const auto& [name, value] = *fact.stated_by_plus;
    const Value& stated = action_.facts.emplace(name, value).first->second;
    if (stated == Value{value}) return;
    throw Error(fact.name, fmt::format("a + means {}={}, but the line has {}={}", name, value, name,
                                       to_string(stated)));
  }

  void finish_roll(const std::string& step, Roll& roll) const {
    const int ways = (roll.faces.empty() ? 0 : 1) + (roll.count ? 1 : 0) + (roll.total ? 1 : 0);
    if (ways > 1 || (ways == 1 && !roll.count && !roll.parts.empty())) {
      throw Error(step, "give only one of the faces, the count and the total");
    }
    if ((roll.of || roll.on) && !roll.summary()) {
      throw Error(step, ".of and .on go only with a count or a total");
    }
    if (!roll.of && (roll.keep != 0 || (roll.again | roll.critical_on).any())) {
      throw Error(step, ".again, .critical-on and .keep go only with .of");
    }
    const std::vector<Source>* stated = find(sources_, step);
    const std::vector<Source> sources = stated != nullptr ? *stated : std::vector{default_source_};
    if (sources.size() != 1 && sources.size() != roll.faces.size()) {
      throw Error(step + ".source", "give one source, or one for each face");
    }
    if (roll.faces.empty()) roll.source = sources.front();
    for (std::size_t i = 0; i < roll.faces.size(); ++i) {
      roll.faces[i].source = sources[i % sources.size()];
    }
  }

  Dispute& dispute() { return action_.dispute ? *action_.dispute : action_.dispute.emplace(); }

  [[nodiscard]] std::vector<std::string> field_names() const {
    std::vector<std::string> all = names_of(type_.facts);
    const auto add = [&](std::string_view prefix, const auto& types) {
      for (const auto& type : types) {
        all.push_back(fmt::format("{}{}{}", prefix, type.name, type.family ? "-NAME" : ""));
      }
    };
    add("", type_.steps);
    add("", type_.decisions);
    add("rule.", type_.calculations);
    add("outcome.", type_.outcomes);
    for (const StepType& step : type_.steps) {
      for (const std::string& part : kRollParts) all.push_back(step.name + "." + part);
    }
    all.insert(all.end(), {"as", "because", "why", "secret", "source", "dispute", "dispute.what-if",
                           "dispute.decision"});
    return all;
  }

  const System& system_;
  const ActionType& type_;
  Action action_;
  std::set<std::string> seen_;
  Named<std::vector<Source>> sources_;
  Source default_source_ = Source::table;
  const FieldType* with_plus_ = nullptr;
};

// `option skirmish-rule=target` is short for `option name=skirmish-rule value=target`.
Fields expanded(const ActionType& type, const Fields& fields) {
  if (type.name != name_of(Verb::option) || fields.empty()) return fields;
  const auto is_name = [](const Field& field) { return field_key(field.name) == "name"; };
  if (std::any_of(fields.begin(), fields.end(), is_name)) return fields;
  Fields longhand = fields;
  const auto option = std::find_if(longhand.begin(), longhand.end(), [](const Field& field) {
    return !among(field_key(field.name), {"why", "as", "because"});
  });
  if (option == longhand.end()) return fields;
  const Field shorthand = std::exchange(*option, {"name", option->name});
  longhand.push_back({"value", shorthand.value});
  return longhand;
}

// Whether setting the field `name` makes the field `old` out of date.
bool replaces(const ActionType& type, const std::string& name, const std::string& old) {
  if (name == old) return true;
  if (name.starts_with("rule.") && old == "why") return true;
  const std::string step = name.substr(0, name.find('.'));
  const bool new_dice = name == step || name == step + ".count" || name == step + ".total";
  const StepType* rolled = find_named(type.steps, step);
  if (rolled == nullptr) return false;
  if (!new_dice) {
    // A count of one symbol takes the place of the faces, and leaves the other counts.
    const bool symbol = rolled->named && !is_roll_part(name.substr(step.size() + 1));
    return symbol && (old == step || old == step + ".source");
  }
  return old == step || (old.starts_with(step + ".") && old != step + ".by");
}

// Quotes and escapes make a line longer, and whatever is accepted must read back once written.
void check_written_size(const System& system, const Action& action, const Entry& entry) {
  constexpr std::size_t kSurelySmall = kMaxActionBytes / 16;
  std::size_t size = 0;
  for (const Field& field : entry.fields) size += field.name.size() + field.value.size();
  if (size > kSurelySmall && to_string(entry_of(system, action)).size() > kMaxActionBytes) {
    throw Error("", fmt::format("the action is over the limit of {} KiB", kMaxActionBytes >> 10));
  }
}

// `source=` speaks for every roll on its line, but a change must not relabel dice: those that are
// kept keep their source, and those typed in were rolled at the table.
void pin_sources(Entry& entry, const ActionType& type, const Action& action,
                 const Fields& changes) {
  const auto has = [](const Fields& fields, const std::string& name) {
    return std::any_of(fields.begin(), fields.end(),
                       [&](const Field& field) { return field_key(field.name) == name; });
  };
  const auto has_dice = [&](const Fields& fields, const std::string& step) {
    return std::any_of(fields.begin(), fields.end(), [&](const Field& field) {
      const std::string name = field_key(field.name);
      if (!name.starts_with(step + ".")) return name == step;
      const std::string part = name.substr(step.size() + 1);
      return part == "count" || part == "total" || !is_roll_part(part);
    });
  };
  const bool new_source = has(changes, "source");
  if (!new_source && !action.server_rolls) return;
  std::set<std::string> steps;
  for (const Field& field : entry.fields) {
    const std::string name = field_key(field.name);
    const std::string step = name.substr(0, name.find('.'));
    if (find_named(type.steps, step) != nullptr) steps.insert(step);
  }
  for (const std::string& step : steps) {
    const bool spoken_for =
        has(entry.fields, step + ".source") || (new_source && has_dice(changes, step));
    if (has_dice(entry.fields, step) && !spoken_for) {
      entry.fields.push_back({step + ".source", to_string(Source::table)});
    }
  }
}

Action read_as_stated(const System& system, const ActionType& type, const Entry& entry) {
  ActionReader reader(system, type);
  for (const Field& field : expanded(type, entry.fields)) reader.read(field);
  Action action = reader.finish();
  check_written_size(system, action, entry);
  return action;
}

// The field `unit`, if it lists several for an action that takes one and has no target. Units that
// fight together are for each system's rules to describe.
const Field* list_of_units(const System& system, const Entry& entry) {
  for (const Field& field : entry.fields) {
    if (field.value.find_first_of(",;") == std::string::npos || !same_word(field.name, "unit")) {
      continue;
    }
    const std::vector<FieldType>& facts = system.action(entry.verb).facts;
    const FieldType* unit = find_named(facts, "unit");
    const FieldType* target = find_named(facts, "target");
    const bool repeats = unit != nullptr && unit->kind == FieldType::Kind::unit &&
                         (target == nullptr || !target->required);
    return repeats ? &field : nullptr;
  }
  return nullptr;
}

}  // namespace

bool looks_like_an_id(std::string_view name) {
  if (name.starts_with('a') || name.starts_with('A')) name.remove_prefix(1);
  return !name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos;
}

Action read_action(const System& system, const Entry& entry) {
  if (field_key(entry.verb) == "game") throw Error("", "a battle has only one game line");
  const ActionType& type = system.action(entry.verb);
  Action action = read_as_stated(system, type, entry);
  if (type.implied_facts != nullptr) action.facts.merge(type.implied_facts(action));
  return action;
}

std::vector<Action> actions_of(const System& system, const Entry& entry) {
  std::vector<Action> actions;
  const Field* listed = list_of_units(system, entry);
  if (listed == nullptr) {
    actions.push_back(read_action(system, entry));
    return actions;
  }
  const FieldType list = field::units("unit", "", FieldType::Role::any);
  const std::string units = to_string(read_value(list, "unit", listed->value));
  Entry single = entry;
  for (const std::string& unit : split(units, ",")) {
    single.fields.at(listed - entry.fields.data()).value = unit;
    actions.push_back(read_action(system, single));
  }
  const Action& first = actions.front();
  if (actions.size() > 1 &&
      (!first.rolls.empty() || !first.outcomes.empty() || !first.label.empty())) {
    throw Error("unit", "dice, an outcome or a label belong to one unit: give each its own line");
  }
  return actions;
}

Action changed(const System& system, const Action& action, const Fields& changes) {
  const ActionType& type = system.action(action.verb);
  Entry entry = entry_of(system, action);
  // A change implies nothing, so the defaults that were written to prevent that can go.
  std::erase_if(entry.fields, [&](const Field& field) {
    return find_named(type.facts, field.name) != nullptr && !action.facts.contains(field.name);
  });
  const Fields before = entry.fields;
  for (const Field& change : changes) {
    const std::string name = field_key(change.name);
    std::erase_if(entry.fields,
                  [&](const Field& old) { return replaces(type, name, lower(old.name)); });
  }
  for (const Field& change : changes) {
    const auto named = [&](const Field& old) { return lower(old.name) == field_key(change.name); };
    if (!change.value.empty()) {
      entry.fields.push_back(change);
    } else if (std::none_of(before.begin(), before.end(), named)) {
      throw Error(change.name, unknown("field to take away:", change.name, names_of(before)));
    }
  }
  pin_sources(entry, type, action, changes);
  return read_as_stated(system, type, entry);
}

}  // namespace adjutant::rules
