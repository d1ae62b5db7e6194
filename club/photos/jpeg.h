// The one kind of picture that a club keeps. Anyone could have made the bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace adjutant::club {

inline constexpr std::size_t kMaxPhotoBytes = std::size_t{2} << 20;
inline constexpr int kMaxPhotoPixels = 4'096;  // on either side

// The same picture, pixel for pixel, with nothing else: no location, time, camera, thumbnail or
// comment, and nothing after its end. Throws rules::Error unless all of it decodes within the
// limits.
std::string bare_jpeg(std::string_view bytes);

}  // namespace adjutant::club
