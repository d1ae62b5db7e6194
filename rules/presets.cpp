#include "rules/presets.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rules/among.h"
#include "rules/concat.h"
#include "rules/describe.h"
#include "rules/error.h"
#include "rules/table/table.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::rules {
namespace {

// The battle remembers "preset.bolters", which holds its kind, and "preset.bolters.dice" and so on.
constexpr std::string_view kPresetStem = "preset.";

// The memos whose names begin so, by the rest of their names.
Named<Value> memos_under(const Battle& battle, std::string_view stem) {
  Named<Value> found;
  const NameMap<Memory::Memo>& memos = battle.memory.memos;
  for (auto memo = memos.lower_bound(stem); memo != memos.end() && memo->first.starts_with(stem);
       ++memo) {
    found[memo->first.substr(stem.size())] = memo->second.value;
  }
  return found;
}

// Of one kind, or of all.
std::vector<std::string> preset_names(const Battle& battle, std::string_view kind = {}) {
  std::vector<std::string> all;
  for (const auto& [name, value] : memos_under(battle, kPresetStem)) {
    if (name.find('.') == std::string::npos && (kind.empty() || to_string(value) == kind))
      all.push_back(name);
  }
  return all;
}

struct Preset {
  std::string name;
  std::string kind;
  Named<Value> values;
};

// It takes the place of any that has its name. With no facts, it only does away with that one.
Effects define_preset(const Battle& battle, const Preset& order, Table&) {
  const std::string key = concat({kPresetStem, lower(order.name)});
  Effects effects;
  for (const auto& old : memos_under(battle, key + ".")) {
    if (!order.values.contains(old.first)) effects += Forgets{{}, concat({key, ".", old.first})};
  }
  if (order.values.empty()) {
    if (!battle.memory.has(key)) throw Error("", "give the numbers that the preset is to hold");
    return effects += Forgets{{}, key};
  }
  if (!battle.memory.has(key) && preset_names(battle).size() >= kMaxPresets) {
    throw Error("name", fmt::format("over the limit of {} presets a game", kMaxPresets));
  }
  const auto keep = [&](std::string name, const Value& value) {
    effects += Remembers{{}, std::move(name), value, Lasts::game, {}, Remembers::Holds::no_unit};
  };
  keep(key, order.kind);
  for (const auto& [fact, value] : order.values) keep(concat({key, ".", fact}), value);
  return effects;
}

// What the action states itself comes first.
Action with_preset(const Battle& battle, Action action, const std::vector<FieldType>& facts) {
  const std::string name = lower(to_string(action.facts.at(kPresetWord)));
  if (!battle.memory.has(concat({kPresetStem, name}))) {
    throw Error(kPresetWord, unknown("preset", name, preset_names(battle)));
  }
  const Named<Value> values = memos_under(battle, concat({kPresetStem, name, "."}));
  for (const FieldType& fact : facts) {
    if (const Value* value = find(values, fact.name)) {
      action.facts.emplace(fact.name, read_value(fact, fact.name, to_string(*value)));
    }
    if (fact.required && !action.facts.contains(fact.name)) {
      throw Error(fact.name, fmt::format("{} needs this field: {}", action.verb, fact.label));
    }
  }
  return action;
}

void take_presets(ActionType& type, const std::string& kind) {
  type.rule = [rule = type.rule, facts = type.facts](const Battle& battle, const Action& action,
                                                     Table& table) {
    if (!action.facts.contains(kPresetWord)) return rule(battle, action, table);
    return rule(battle, with_preset(battle, action, facts), table);
  };
  type.offer = [offer = type.offer, kind](const Battle& battle, const Unit& unit,
                                          const Unit* target) {
    Offer offered = offer ? offer(battle, unit, target) : Offer{};
    for (const std::string& name : preset_names(battle, kind)) {
      offered.choices[kPresetWord].push_back({name, in_words(name)});
    }
    if (!offered.choices.contains(kPresetWord)) offered.omit.emplace_back(kPresetWord);
    return offered;
  };
  type.facts.push_back(field::word(kPresetWord, "Preset"));
  type.headline += "[ ({preset})]";
}

}  // namespace

std::vector<Action> presets_in(const Battle& battle) {
  std::vector<Action> all;
  for (const std::string& name : preset_names(battle)) {
    const std::string key = concat({kPresetStem, name});
    Action& action = all.emplace_back(Action{kPresetWord, memos_under(battle, key + ".")});
    action.facts["name"] = name;
    action.facts["kind"] = battle.memory.word(key);
  }
  return all;
}

void add_presets(System& system, const std::vector<PresetKind>& kinds) {
  std::vector<FieldType> values;
  for (ActionType& type : system.actions) {
    const auto kind = std::find_if(kinds.begin(), kinds.end(), [&](const PresetKind& one) {
      return among(type.name, one.verbs);
    });
    if (kind == kinds.end()) continue;
    for (FieldType fact : type.facts) {
      if (fact.kind == FieldType::Kind::unit || find_named(values, fact.name) != nullptr) continue;
      fact.required = false;
      fact.fallback.reset();
      values.push_back(std::move(fact));
    }
    take_presets(type, kind->name);
  }
  system.actions.push_back(
      Describe<Preset>(kPresetWord, "Save a preset", "A preset: {name}", define_preset)
          .fact(&Preset::name, field::word("name", "Name").such_as({"bows", "muskets"}))
          .fact(&Preset::kind,
                field::choice("kind", "Offered for", names_of(kinds)).or_else(kinds.front().name))
          .facts(&Preset::values, values)
          .done());
}

}  // namespace adjutant::rules
