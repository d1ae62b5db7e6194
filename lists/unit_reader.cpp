#include "lists/unit_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "lists/profiles.h"
#include "rules/error.h"
#include "rules/text.h"
#include "rules/unicode.h"
#include "rules/weapons.h"

namespace adjutant::lists {
namespace {

constexpr std::size_t kMaxKinds = 32;  // of model in a unit; any more count as the first

bool is_typed_model(const Selection& selection) { return selection.type == Selection::Type::model; }

// "➤ Missile launcher - frag" and "⚔ Choppa" lose their signs.
std::string without_sign(std::string_view name) {
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view from = rest;
    const std::optional<char32_t> first = rules::unicode::take_character(rest);
    if (!first || *first == '\'' || rules::unicode::is_letter_or_digit(*first)) {
      return std::string(from);
    }
  }
  return "Weapon";
}

// "2x Grenade launchers" and "2 Grenade launchers" are one selection of two weapons, unless the
// number is part of the weapon's own name.
int weapons_in_one(const Selection& selection, const Profile& weapon) {
  const std::string& name = selection.name;
  const bool numbered = name.size() > 3 && name[0] >= '2' && name[0] <= '9' &&
                        (name[1] == ' ' || name.substr(1, 2) == "x ");
  return numbered && !weapon.name.starts_with(name[0]) ? name[0] - '0' : 1;
}

class UnitReader {
 public:
  explicit UnitReader(const Selection& whole)
      : whole_(whole),
        counts_models_(any_in(whole, is_typed_model)),
        unit_{.name = whole.name.empty() ? "Unit" : whole.name, .category = whole.category} {
    for (const Profile& profile : whole.profiles) {
      if (is_model(profile) && shared_.size() < kMaxKinds) shared_.push_back(&profile);
    }
  }

  ListedUnit read() && {
    count_figures(whole_);
    if (!counts_models_) guess_figures();
    unit_.points =
        static_cast<int>(std::lround(std::clamp<double>(points_in(whole_), 0, rules::kMaxNumber)));
    choose_profile();
    add_weapons(whole_, unit_.profile);
    add_abilities(whole_);
    tell_weapons_apart();
    return std::move(unit_);
  }

 private:
  struct Kind {
    const Profile* profile;
    int figures;
  };

  // Where the file marks no models, those selections that have a model's profile stand for them.
  [[nodiscard]] bool is_figure(const Selection& selection) const {
    if (counts_models_) return is_typed_model(selection);
    return &selection != &whole_ && model_profile_of(selection) != nullptr;
  }

  // Its own, or else the unit's profile with the longest name that its name holds.
  [[nodiscard]] const Profile* profile_for(const Selection& model) const {
    if (const Profile* own = model_profile_of(model)) return own;
    const std::string name = rules::lower(model.name);
    const Profile* best = nullptr;
    for (const Profile* profile : shared_) {
      if (name.find(rules::lower(profile->name)) == std::string::npos) continue;
      if (best == nullptr || profile->name.size() > best->name.size()) best = profile;
    }
    return best != nullptr || shared_.empty() ? best : shared_.front();
  }

  void count_figures(const Selection& selection) {
    if (is_figure(selection)) add_figures(profile_for(selection), selection.number);
    for (const Selection& child : selection.children) count_figures(child);
  }

  void add_figures(const Profile* profile, int figures) {
    unit_.figures += figures;
    if (unit_.figures > rules::kMaxFigures) {
      throw rules::Error("", fmt::format("{} is over the limit of {} figures a unit",
                                         rules::in_quotes(unit_.name), rules::kMaxFigures));
    }
    if (profile == nullptr) return;
    const auto same = std::find_if(kinds_.begin(), kinds_.end(), [&](const Kind& kind) {
      return kind.profile->characteristics == profile->characteristics;
    });
    if (same != kinds_.end()) {
      same->figures += figures;
    } else if (kinds_.size() < kMaxKinds) {
      kinds_.push_back({profile, figures});
    }
  }

  void guess_figures() {
    if (unit_.figures == 0) add_figures(profile_for(whole_), std::max(whole_.number, 1));
    unit_.notes.emplace_back("The list does not count its models, so check the figures.");
  }

  void choose_profile() {
    const auto commonest =
        std::max_element(kinds_.begin(), kinds_.end(),
                         [](const Kind& a, const Kind& b) { return a.figures < b.figures; });
    if (commonest == kinds_.end()) return;
    unit_.profile = *commonest->profile;
    if (kinds_.size() > 1) {
      unit_.notes.push_back(fmt::format("Its models differ, and all take the profile {}.",
                                        rules::in_quotes(unit_.profile.name)));
    }
  }

  // What is listed once for a whole group of like models is carried by each of them.
  [[nodiscard]] int bearers_of(const Selection& selection) const {
    if (&selection == &whole_) return unit_.figures;
    const auto& parts = whole_.children;
    const bool beside_the_models =
        whole_.type == Selection::Type::upgrade && !is_figure(selection) && selection.number == 1 &&
        &selection >= parts.data() && &selection < parts.data() + parts.size() && one_kind_listed_;
    return beside_the_models ? unit_.figures : selection.number;
  }

  void add_weapons(const Selection& selection, const Profile& outer) {
    const Profile* own = is_figure(selection) ? profile_for(selection) : nullptr;
    const Profile& bearer = own != nullptr ? *own : outer;
    for (const Profile& profile : selection.profiles) {
      if (!is_weapon(profile)) continue;
      add_weapon(in_hands_of(profile, bearer), bearer.name,
                 bearers_of(selection) * weapons_in_one(selection, profile));
    }
    for (const Selection& child : selection.children) add_weapons(child, bearer);
  }

  void add_weapon(Profile profile, const std::string& bearer, int count) {
    if (count == 0) return;
    profile.name = without_sign(profile.name);
    for (ListedWeapon& known : unit_.weapons) {
      if (rules::same_word(known.profile.name, profile.name) &&
          known.profile.characteristics == profile.characteristics) {
        known.count = std::min(known.count + count, rules::kMaxFigures);
        return;
      }
    }
    if (unit_.weapons.size() == rules::kMaxWeapons) {
      throw rules::Error("", fmt::format("{} is over the limit of {} weapons a unit",
                                         rules::in_quotes(unit_.name), rules::kMaxWeapons));
    }
    unit_.weapons.push_back({std::move(profile), std::min(count, rules::kMaxFigures)});
    bearers_.push_back(bearer);
  }

  // An ability that is just a rating, such as "Invulnerable Save: 4+", joins the unit's profile.
  void add_abilities(const Selection& selection) {
    for (const Profile& ability : selection.profiles) {
      const std::vector<Characteristic>& said = ability.characteristics;
      if (said.size() == 1 && is_rating(said.front().value) && !is_weapon(ability) &&
          !is_model(ability) && unit_.profile.find(ability.name) == nullptr &&
          unit_.profile.characteristics.size() < 2 * kMaxKinds) {
        unit_.profile.characteristics.push_back({ability.name, said.front().value});
      }
    }
  }

  void tell_weapons_apart() {
    std::vector<ListedWeapon>& weapons = unit_.weapons;
    for (std::size_t later = weapons.size(); later-- > 0;) {
      Profile& profile = weapons[later].profile;
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (!rules::same_word(weapons[earlier].profile.name, profile.name)) continue;
        profile.name += fmt::format(
            " ({})", bearers_[earlier] != bearers_[later] ? bearers_[later] : profile.type);
        break;
      }
    }
  }

  const Selection& whole_;
  bool counts_models_;
  bool one_kind_listed_ =
      std::count_if(whole_.children.begin(), whole_.children.end(), is_typed_model) == 1;
  ListedUnit unit_;
  std::vector<const Profile*> shared_;  // those of models, on the unit's own selection
  std::vector<Kind> kinds_;
  std::vector<std::string> bearers_;  // for each weapon, the kind of model that first had it
};

}  // namespace

bool any_in(const Selection& selection, const std::function<bool(const Selection&)>& test) {
  return test(selection) ||
         std::any_of(selection.children.begin(), selection.children.end(),
                     [&](const Selection& child) { return any_in(child, test); });
}

const Profile* model_profile_of(const Selection& selection) {
  const auto found = std::find_if(selection.profiles.begin(), selection.profiles.end(), is_model);
  return found != selection.profiles.end() ? &*found : nullptr;
}

double points_in(const Selection& selection) {
  double points = selection.points;
  for (const Selection& child : selection.children) points += points_in(child);
  return points;
}

ListedUnit read_unit(const Selection& selection) { return UnitReader(selection).read(); }

}  // namespace adjutant::lists
