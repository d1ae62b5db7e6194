// The rule packs that a club keeps, beside those that ship with the program.
//
// A game takes a copy of its pack as it starts, so nothing here changes a stored game.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxClubPacks = 200;

struct PackSummary {
  std::string name;
  std::string label;
  bool shipped = false;
};

// The club's own by name, and then the shipped ones.
std::vector<PackSummary> list_packs(const Club& club);

struct StoredPack {
  PackSummary summary;
  std::string text;
  // Differs whenever the text does.
  [[nodiscard]] std::string revision() const;
};

// Throws not_found, with the nearest name. It does not read the text, so a pack that a later
// version wrote can still be fetched and put right.
StoredPack find_pack(const Club& club, const std::string& name);

// These two throw rules::Errors for a pack with mistakes. Adding throws conflict if the pack's name
// is taken, and replacing does if the stored pack is no longer at `revision`.
StoredPack add_pack(Club& club, const std::string& author, std::string_view text);
StoredPack replace_pack(Club& club, const std::string& author, const std::string& name,
                        std::string_view text, const std::optional<std::string>& revision);
// The club's charts and forces for it stay, for its games and for a pack of that name to come.
void delete_pack(Club& club, const std::string& author, const std::string& name);

// Adds to `others` the club's packs by name, and a cache for the packs that games hold.
rules::SystemResolver with_packs(const Club& club, rules::SystemResolver others);

}  // namespace adjutant::club
