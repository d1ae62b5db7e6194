#include "replay/history/presentation.h"

namespace adjutant::replay {
namespace {

template <class T>
T stated_fact(const rules::Action& action, std::string_view name) {
  return rules::value_as<T>(rules::find(action.facts, name)).value_or(T{});
}

// A photo of an action is placed after it, perhaps behind other photos.
Place last_played_before(const History& history, Place place) {
  do {
    place = place.previous();
  } while (place && rules::is_presentation(history.load(place).action.verb));
  return place;
}

}  // namespace

std::set<std::string> Presentation::images() const {
  std::set<std::string> hashes;
  for (const Photo& photo : photos) hashes.insert(photo.image);
  if (!backdrop.image.empty()) hashes.insert(backdrop.image);
  return hashes;
}

bool only_presents(const rules::System& system, const rules::Action& action) {
  if (!rules::is_presentation(action.verb)) return false;
  const rules::ActionType* type = rules::find_named(system.actions, action.verb);
  return type != nullptr && type->shared;
}

Presentation presentation_of(const History& history) {
  using rules::Verb;
  Presentation shown;
  for (const ActionId id : history.in_play_order(history.presenting())) {
    const ActionRecord& record = history.load(id);
    const rules::Action& action = record.action;
    if (!record.live() || !only_presents(history.system(), action)) continue;
    const auto text = [&](std::string_view name) { return stated_fact<std::string>(action, name); };
    const auto inches = [&](std::string_view name) { return stated_fact<int>(action, name); };
    if (action.is(Verb::photo)) {
      const Place place = history.place_of(id);
      shown.photos.push_back({id, place, last_played_before(history, place),
                              history.before(place).turn, text("image"), text("caption")});
    } else if (action.is(Verb::terrain)) {
      shown.terrain.push_back({id, text("kind"), text("name"), inches("x"), inches("y"),
                               inches("to-x"), inches("to-y")});
    } else if (action.is(Verb::backdrop)) {
      shown.backdrop = {text("image"), inches("width"), inches("depth")};
    } else {
      (action.is(Verb::introduction) ? shown.introduction : shown.afterword) = text("text");
    }
  }
  return shown;
}

}  // namespace adjutant::replay
