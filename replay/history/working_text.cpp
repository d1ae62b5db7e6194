#include "replay/history/working_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/concat.h"
#include "rules/text.h"
#include "rules/words.h"

namespace adjutant::replay {
namespace {

using Reading = rules::Throw::Reading;

// A symbol has only the one name, which may be plural already: "hit", "hits", "focus".
std::string plural_of(const std::string& name) { return name.ends_with('s') ? name : name + "s"; }

// "2 skulls and 1 shield".
std::string symbols_in_words(const std::vector<rules::Throw::Part>& parts) {
  std::vector<std::string> words;
  for (const rules::Throw::Part& part : parts) {
    if (part.count == 0) continue;
    const std::string name = rules::in_words(part.name);
    words.push_back(rules::counted(part.count, name, plural_of(name)));
  }
  return words.empty() ? "nothing" : rules::in_a_list(words);
}

std::string faces_in_words(const rules::Throw& thrown) {
  std::vector<std::string> words = rules::shown(thrown.faces);
  if (thrown.pool.marks) {
    for (std::string& word : words) word = rules::whole_number(word) ? word : rules::in_words(word);
  }
  return rules::join(words, ", ");
}

// " (re-rolling any 1)", " (re-rolling failures)", ", keeping the highest 2".
std::string how_they_were_read(const rules::Pool& pool) {
  std::string text;
  if (pool.again.any()) {
    const rules::Faces all = rules::between(pool.die.lowest(), pool.die.highest());
    const bool misses = pool.hits.any() && pool.again == (all & ~pool.hits);
    rules::Pool worded = pool;
    worded.high_is_good = false;
    text = misses ? " (re-rolling failures)"
                  : " (re-rolling any " + format_faces(worded, pool.again) + ")";
  }
  return pool.keep != 0 ? text + ", " + format_keep(pool) : text;
}

// What follows the word "roll": "4", "2, 5", "2 dice for 7", "7 dice needing 5 or less, 5 hits".
std::string what_was_rolled(const rules::Throw& thrown, const rules::StepType* step,
                            std::string_view before_total) {
  const std::string dice = rules::counted(thrown.pool.dice, "die", "dice");
  const std::string how = how_they_were_read(thrown.pool);
  std::string text;
  if (thrown.reading == Reading::successes) {
    const std::string scored = step != nullptr
                                   ? rules::counted(thrown.result, step->one, step->many)
                                   : rules::counted(thrown.result, "hit", "hits");
    text = rules::concat({dice, " needing ", rules::format_need(thrown.pool), how, ", ", scored});
    if (!thrown.parts.empty() && thrown.parts.front().count > 0) {
      text += fmt::format(" ({} critical)", thrown.parts.front().count);
    }
  } else if (thrown.reading == Reading::symbols) {
    // They are counted only once any re-rolls are in.
    text =
        rules::concat({dice, how, ", ",
                       thrown.parts.empty() ? "not yet counted" : symbols_in_words(thrown.parts)});
  } else if (thrown.reading == Reading::chosen && thrown.result < thrown.pool.die.lowest()) {
    text = rules::concat({dice, how});  // none has been chosen yet
  } else if (thrown.reading == Reading::chosen) {
    const std::string kept = rules::in_words(thrown.pool.name_of(thrown.result));
    text = thrown.pool.dice == 1 ? kept : rules::concat({dice, how, ", keeping ", kept});
  } else if (thrown.reading == Reading::drawn) {
    text = thrown.faces.empty() ? "nothing" : faces_in_words(thrown);
  } else if (thrown.reading == Reading::total && !how.empty()) {
    text = fmt::format("{}{}, {} {}", dice, how, before_total, thrown.result);
  } else if (thrown.pool.dice == 1 && !(thrown.pool.marks && thrown.reading == Reading::faces)) {
    text = std::to_string(thrown.result);
  } else if (thrown.reading == Reading::total) {
    text = fmt::format("{} {} {}", dice, before_total, thrown.result);
  } else {
    text = faces_in_words(thrown);
  }
  if (thrown.in_doubt()) text += fmt::format(" (or {})", what_else_it_could_be(thrown));
  const auto simulated = [](const rules::Face& face) {
    return face.source == rules::Source::simulated;
  };
  if (std::any_of(thrown.faces.begin(), thrown.faces.end(), simulated)) text += " (simulated)";
  return text;
}

// A bag may hold a piece for each side, which goes by the side's id.
std::string with_sides_named(const rules::Throw& thrown, const rules::ActionType& type,
                             const rules::Battle& battle) {
  if (thrown.reading != Reading::drawn) return to_string(thrown, type);
  rules::Throw named = thrown;
  for (rules::Face& face : named.faces) {
    const rules::Side* side = battle.find(rules::SideId{*face.name});
    if (side != nullptr) face.name = rules::CopyOnWrite(side->name);
  }
  return to_string(named, type);
}

struct Roller {
  std::string name;  // empty if the description does not say whose dice they are
  bool one_person = false;
};

Roller roller_of(const rules::Throw& thrown, const rules::StepType& step,
                 const rules::Action& action, const rules::Battle& battle) {
  // One of a family is named for whoever rolls it, as in "roll-british".
  const std::string member = thrown.step.substr(std::min(step.name.size() + 1, thrown.step.size()));
  if (const rules::Side* side = battle.find(rules::SideId{member})) return {with_article(*side)};
  if (const rules::Leader* leader = battle.find(rules::LeaderId{member}))
    return {leader->name, true};
  if (const rules::Unit* unit = battle.find(rules::UnitId{member})) return {unit->name};
  // In a fight of several units, a side may throw all its dice together.
  const bool several = action.facts.contains("with") || action.facts.contains("against");
  const rules::Value* named =
      member.empty() && !several ? rules::find(action.facts, step.rolled_for) : nullptr;
  const rules::Unit* unit =
      named != nullptr ? battle.find(rules::UnitId{rules::to_string(*named)}) : nullptr;
  return {unit != nullptr ? unit->name : ""};
}

// Who made each throw, if that is enough to tell the steps apart. Otherwise nothing.
std::vector<Roller> distinct_rollers(const std::vector<rules::Throw>& throws,
                                     const rules::Action& action, const rules::ActionType& type,
                                     const rules::Battle& battle) {
  std::vector<Roller> rollers;
  rules::Named<std::string> step_of;
  for (const rules::Throw& thrown : throws) {
    const rules::StepType* step = rules::find_named(type.steps, thrown.step);
    if (step == nullptr || thrown.reading == Reading::drawn) return {};
    const Roller& roller = rollers.emplace_back(roller_of(thrown, *step, action, battle));
    if (roller.name.empty() ||
        step_of.emplace(roller.name, thrown.step).first->second != thrown.step)
      return {};
  }
  return step_of.size() > 1 ? rollers : std::vector<Roller>{};
}

}  // namespace

std::string what_else_it_could_be(const rules::Throw& thrown) {
  if (thrown.reading == Reading::chosen) return "any other face";
  std::vector<std::string> ranges;
  const auto add = [&](rules::Bounds bounds, const std::string& of) {
    if (bounds.low != bounds.high)
      ranges.push_back(fmt::format("{} to {}{}", bounds.low, bounds.high, of));
  };
  add(thrown.bounds.value(), "");
  for (const rules::Throw::Part& part : thrown.parts) {
    add(part.bounds, " " + plural_of(rules::in_words(part.name)));
  }
  return "anything from " + rules::join(ranges, ", and ");
}

std::string cited(const std::string& text, const std::string& rule) {
  return rule.empty() ? text : rules::concat({text, " (", rule, ")"});
}

std::string to_string(const rules::Throw& thrown, const rules::ActionType& type) {
  const bool bare_faces =
      thrown.reading == Reading::faces ||
      (thrown.reading == Reading::total && thrown.pool.dice == 1 && thrown.pool.again.none());
  const char* verb = thrown.reading == Reading::drawn ? "draws " : bare_faces ? "rolls " : "";
  return rules::concat(
      {verb, what_was_rolled(thrown, rules::find_named(type.steps, thrown.step), "total")});
}

std::vector<std::string> throws_in_words(const std::vector<rules::Throw>& throws,
                                         const rules::Action& action, const rules::ActionType& type,
                                         const rules::Battle& battle) {
  // A throw's result includes its re-rolls, so they are not told apart.
  for (std::size_t i = 1; i < throws.size(); ++i) {
    if (throws[i - 1].pool.again.none() || throws[i].step != rules::again_step(throws[i - 1].step))
      continue;
    std::vector<rules::Throw> fewer = throws;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    return throws_in_words(fewer, action, type, battle);
  }
  if (throws.size() == 1) return {with_sides_named(throws.front(), type, battle)};
  const std::vector<Roller> rollers = distinct_rollers(throws, action, type, battle);
  std::vector<std::string> parts;
  bool may_pair = false;  // the last part is one plain roll
  for (std::size_t i = 0; i < throws.size(); ++i) {
    const rules::Throw& thrown = throws[i];
    const rules::StepType* step = rules::find_named(type.steps, thrown.step);
    if (rollers.empty()) {
      const std::string purpose = step != nullptr ? rules::phrase_for(battle, *step, thrown.step)
                                                  : rules::in_words(thrown.step);
      parts.push_back(rules::concat({purpose, ", ", with_sides_named(thrown, type, battle)}));
      continue;
    }
    const Roller& roller = rollers[i];
    const std::string rolled = what_was_rolled(thrown, step, "for");
    // A bare number after a name that ends in one, such as "Red 1", would run into it.
    const bool plain = thrown.reading == Reading::total &&
                       !rules::whole_number(roller.name.substr(roller.name.size() - 1));
    if (plain && may_pair) {
      parts.back() += rules::concat({", and ", roller.name, " ", rolled});
      may_pair = false;
    } else {
      parts.push_back(
          rules::concat({roller.name, roller.one_person ? " rolls " : " roll ", rolled}));
      may_pair = plain;
    }
  }
  return parts;
}

std::string to_string(const rules::Calculation& calculation) {
  std::string text =
      fmt::format("{} {}", rules::in_words(calculation.name), rules::to_string(calculation.value));
  if (calculation.overruled) {
    text += ", overruled";
    if (!calculation.calculated) return text;
    text += " from " + rules::to_string(*calculation.calculated);
  }
  const std::vector<rules::Term>& terms = calculation.terms;
  if (terms.empty()) return cited(text, calculation.rule);
  if (terms.size() == 1) return fmt::format("{}: {}", text, cited(terms[0].reason, terms[0].rule));
  std::vector<std::string> parts;
  parts.reserve(terms.size());
  for (const rules::Term& term : terms) {
    parts.push_back(cited(fmt::format("{:+} {}", term.value, term.reason), term.rule));
  }
  return fmt::format("{}: {}", text, rules::join(parts, ", "));
}

std::string to_string(const rules::Remark& remark) { return cited(remark.text, remark.rule); }

}  // namespace adjutant::replay
