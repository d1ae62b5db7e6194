// A game's photos. Its log has an action for each, with the hash, and the bytes are kept beside it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "club/club.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxGamePhotoBytes = std::size_t{48} << 20;

// Stores the photo as bare_jpeg leaves it, then has `enter` record the action that names its hash.
// Whatever `enter` throws is passed on, and a photo that it does not record is not kept.
void add_photo(Club& club, const BranchKey& key, std::string_view bytes,
               const std::function<void(const std::string& hash)>& enter);

// Throws not_found alike for one that is unknown, undone, erased or secret from the reader.
std::string photo_for(Club& club, const BranchKey& key, const replay::Reader& reader,
                      const std::string& hash);

// Erases the bytes for good, and undoes the actions that show them on the line in play. Only the
// umpire or whoever took the photo may.
void erase_photo(Club& club, const Membership& caller, const std::string& game,
                 const std::string& hash);

// The hash that the event names, if it states an action with a picture.
std::string image_named_by(const replay::Event& event);

}  // namespace adjutant::club
