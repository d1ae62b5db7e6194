// The photos that travel in an archive.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "club/audit/archive.h"
#include "club/club.h"

namespace adjutant::club {

// In both, `named` has the hashes that the archive's events name.

// An umpire gets even the photos that were undone, which can be restored. Anyone else gets those
// that they are shown on some branch.
std::set<std::string> images_to_archive(Club& club, const ArchiveHead& archive,
                                        const replay::Reader& reader, std::set<std::string> named);

// What is wrong with the images, if anything. One may be missing, since photos can be erased.
std::optional<std::string> fault_in_images(const ArchiveSource& archive,
                                           const std::set<std::string>& named);

}  // namespace adjutant::club
