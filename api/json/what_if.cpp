#include "api/json/what_if.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>

#include "rules/error.h"

namespace adjutant::api {
namespace {

std::optional<std::uint64_t> seed_from(const Body& body) {
  const std::optional<std::int64_t> seed = body.number("seed", 0, kLargestSeed);
  if (!body.flag("simulate").value_or(seed.has_value())) return std::nullopt;
  return seed ? *seed : std::random_device()();
}

replay::Where place_from(const Body& edit) {
  const std::optional<std::string> before = edit.text("before");
  const std::optional<std::string> after = edit.text("after");
  if (before && after) throw rules::Error("before", "give before or after, not both");
  if (before) return replay::Before{*before};
  return after ? replay::Where(replay::After{*after}) : replay::AtEnd{};
}

replay::Edit edit_from(const Json& object, const rules::System& system) {
  namespace command = replay::command;
  const Body edit(object, {"at", "set", "drop", "add", "before", "after"});
  const replay::Where where = place_from(edit);
  const Json* added = edit.find("add");
  const bool sets = edit.find("set") != nullptr;
  const bool drops = edit.flag("drop").value_or(false);
  const bool moves = added == nullptr && !std::holds_alternative<replay::AtEnd>(where);
  if (int{sets} + int{drops} + int{moves} + int{added != nullptr} != 1) {
    throw rules::Error("", "give one of set, drop, add, or a place to move to");
  }
  if (added == nullptr) {
    const std::string at = edit.needed_text("at");
    if (sets) return command::Amend{at, edit.fields("set")};
    return drops ? replay::Edit(command::Retract{at}) : command::Move{at, where};
  }
  if (edit.find("at") != nullptr) {
    throw rules::Error("at", "say where an added action goes with before or after");
  }
  return command::Enter{added->is_string()
                            ? replay::action_to_add(system, added->get<std::string>())
                            : rules::read_action(system, entry_from(*added)),
                        where};
}

}  // namespace

replay::WhatIf what_if_from(const Body& body, const replay::History& history) {
  const std::optional<std::string> at = body.text("at");
  replay::WhatIf what_if{at ? history.find(*at).id : replay::ActionId{}, body.fields("set"),
                         body.flag("stop").value_or(false), seed_from(body)};
  for (const Json& edit : body.list("edits")) {
    try {
      what_if.edits.push_back(edit_from(edit, history.system()));
    } catch (const rules::Error& error) {
      throw rules::Error("edits",
                         fmt::format("in edit {}, {}", what_if.edits.size() + 1, error.what()));
    }
  }
  return what_if;
}

}  // namespace adjutant::api
