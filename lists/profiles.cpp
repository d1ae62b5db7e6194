#include "lists/profiles.h"

#include <algorithm>
#include <optional>
#include <string>

#include "rules/among.h"
#include "rules/text.h"

namespace adjutant::lists {
namespace {

std::ptrdiff_t ratings_in(const Profile& profile) {
  return std::count_if(profile.characteristics.begin(), profile.characteristics.end(),
                       [](const Characteristic& each) { return is_rating(each.value); });
}

std::optional<int> small_number(std::string_view text) {
  return text.size() <= 3 ? rules::whole_number(text) : std::nullopt;
}

std::string strength_with(const std::string& listed, int own) {
  if (rules::same_word(listed, "User")) return std::to_string(own);
  const auto by = listed.empty() ? std::nullopt : small_number(listed.substr(1));
  if (by && listed.front() == '+') return std::to_string(own + *by);
  if (by && listed.front() == 'x') return std::to_string(own * *by);
  return listed;
}

}  // namespace

const std::string* Profile::find(std::string_view characteristic) const {
  for (const Characteristic& each : characteristics) {
    if (rules::same_word(each.name, characteristic)) return &each.value;
  }
  return nullptr;
}

bool is_rating(std::string_view value) {
  constexpr std::size_t kLongest = 7;
  return value.size() <= kLongest && value.find_first_of("0123456789") != std::string_view::npos;
}

bool is_weapon(const Profile& profile) {
  return rules::lower(profile.type).find("weapon") != std::string::npos ||
         (profile.find("Range") != nullptr && ratings_in(profile) >= 4);
}

bool is_model(const Profile& profile) {
  const std::string type = rules::lower(profile.type);
  if (rules::among(type, {"unit", "model"})) return true;
  // A "Wound Track" gives what a damaged model falls to.
  return ratings_in(profile) >= 3 && !is_weapon(profile) && type.find("track") == std::string::npos;
}

Profile in_hands_of(Profile weapon, const Profile& model) {
  const std::string* listed_type = weapon.find("Type");
  if (listed_type == nullptr || weapon.find("A") != nullptr) return weapon;
  const std::string type = *listed_type;
  const bool melee = rules::same_word(type, "Melee");
  const auto borrow = [&](const char* name) {
    if (const std::string* value = model.find(name))
      weapon.characteristics.push_back({name, *value});
  };
  if (melee) {
    borrow("A");
  } else if (const std::string shots = type.substr(type.rfind(' ') + 1); is_rating(shots)) {
    weapon.characteristics.push_back({"A", shots});
  }
  borrow(melee ? "WS" : "BS");

  const std::string* strength = model.find("S");
  const std::optional<int> own = strength != nullptr ? small_number(*strength) : std::nullopt;
  for (Characteristic& each : weapon.characteristics) {
    if (each.name != "S") continue;
    if (own) each.value = strength_with(each.value, *own);
    // So that "+2" is not taken for a strength of 2.
    if (each.value.starts_with('+')) each.name = "S of its bearer";
  }
  return weapon;
}

}  // namespace adjutant::lists
