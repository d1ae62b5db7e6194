// The set-up with which a campaign's survivors come to its next game.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "club/campaigns/army.h"
#include "rules/limits.h"
#include "rules/notation/actions.h"
#include "rules/text.h"
#include "rules/victory.h"
#include "rules/weapons.h"

namespace adjutant::club {
namespace {

class NextMuster {
 public:
  NextMuster(const rules::System& system, const Army& army) : system_(system), army_(army) {}

  StatedActions write() && {
    for (const rules::OptionType& option : system_.options) {
      const rules::Value* value = rules::find(army_.options, option.field.name);
      if (value == nullptr || *value == option.field.fallback) continue;
      add("option", {{"name", option.field.name}, {"value", rules::to_string(*value)}});
    }
    for (const rules::Action& preset : army_.presets) actions_.push_back({preset});
    for (const rules::Side& side : army_.sides) {
      add("side", {{"id", side.id.text}, {"name", side.name}, {"player", side.player}});
    }
    for (const rules::Brigade& brigade : army_.brigades) {
      add("brigade",
          {{"id", brigade.id.text}, {"side", brigade.side.text}, {"name", brigade.name}});
    }
    for (const Veteran& veteran : army_.units) {
      if (veteran.figures() > 0) muster(veteran);
    }
    for (const Officer& officer : army_.leaders) muster(officer.leader);
    for (const Veteran& veteran : army_.units) note_record(veteran);
    return std::move(actions_);
  }

 private:
  void add(const char* verb, rules::Fields fields) {
    std::erase_if(fields, [](const rules::Field& field) { return field.value.empty(); });
    actions_.push_back({rules::read_action(system_, {verb, std::move(fields)})});
  }

  void note(const std::string& text) {
    add("note", {{"text", rules::shortened(text, rules::kMaxActionBytes / 4)}});
  }

  void muster(const Veteran& veteran) {
    rules::Unit unit = veteran.ended;
    unit.figures = std::min(veteran.figures(), rules::kMaxFigures);
    rules::Named<rules::Value> traits = *veteran.joined.traits;
    // The points are those of the whole unit, casualties included.
    if (const auto points = rules::points_of(unit)) {
      traits[rules::kPointsTrait] =
          static_cast<int>(std::int64_t{*points} * unit.figures / veteran.service.back().began);
    }
    rules::Fields fields{{"id", unit.id.text},
                         {"side", unit.side.text},
                         {"name", unit.name},
                         {"type", unit.type},
                         {"brigade", unit.brigade.text}};
    rules::Figures at_first = unit.figures;
    for (const auto& [name, value] : traits) {
      const rules::FieldType* type =
          rules::find_named(system_.action(rules::Verb::unit).facts, name);
      if (type == nullptr) continue;
      // A trait with a shape of its own, such as a mix of qualities, describes the figures that are
      // left. The recovered then join those, as the rules have reinforcements do.
      const rules::Value* left = rules::find(*unit.traits, name);
      const bool follows_figures = type->tidy != nullptr && left != nullptr && *left != value;
      if (follows_figures && veteran.ended.figures > 0) at_first = veteran.ended.figures;
      fields.push_back({name, rules::to_string(follows_figures ? *left : value)});
    }
    fields.push_back({"figures", std::to_string(at_first)});
    add("unit", std::move(fields));
    if (at_first < unit.figures) {
      add("reinforce", {{"unit", unit.id.text},
                        {"figures", std::to_string(unit.figures - at_first)},
                        {"why", "Recovered"}});
    }
    for (const rules::Weapon& weapon : rules::weapons_of(unit)) {
      actions_.push_back({rules::arming(unit.id, weapon)});
    }
  }

  void muster(const rules::Leader& leader) {
    if (leader.killed) return note(leader.name + " fell earlier in the campaign.");
    const bool with_survivors = std::any_of(
        army_.units.begin(), army_.units.end(),
        [&](const Veteran& one) { return one.ended.id == leader.attached && one.figures() > 0; });
    add("leader", {{"id", leader.id.text},
                   {"side", leader.side.text},
                   {"name", leader.name},
                   {"rating", leader.rating ? std::to_string(*leader.rating) : ""},
                   {"commander", leader.commander ? "yes" : ""},
                   {"attach", with_survivors ? leader.attached.text : ""}});
    for (const rules::Brigade& brigade : army_.brigades) {
      if (brigade.leader == leader.id)
        add("brigade", {{"id", brigade.id.text}, {"leader", leader.id.text}});
    }
  }

  void note_record(const Veteran& veteran) {
    constexpr std::size_t kMostFacesListed = 60;
    const std::string& name = veteran.ended.name;
    const Service& last = veteran.service.back();
    if (!last.faces.empty() && last.game == army_.games.back().game.id) {
      note(fmt::format("{} recovered {} of {}{}.", name, last.recovered,
                       rules::counted(last.lost, "casualty", "casualties"),
                       last.faces.size() > kMostFacesListed
                           ? ""
                           : ", rolling " + rules::join(last.faces, ", ")));
    }
    std::vector<std::string> honours;
    for (const Service& service : veteran.service) {
      honours.insert(honours.end(), service.honours.begin(), service.honours.end());
    }
    if (!honours.empty() && veteran.figures() > 0)
      note(fmt::format("Honours of {}: {}.", name, rules::join(honours, "; ")));
  }

  const rules::System& system_;
  const Army& army_;
  StatedActions actions_;
};

}  // namespace

StatedActions next_muster(const rules::System& system, const Army& army) {
  return NextMuster(system, army).write();
}

}  // namespace adjutant::club
