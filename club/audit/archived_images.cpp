#include "club/audit/archived_images.h"

#include <fmt/core.h>

#include "club/photos/jpeg.h"
#include "journal/attachments.h"
#include "replay/history/presentation.h"
#include "rules/error.h"

namespace adjutant::club {

std::set<std::string> images_to_archive(Club& club, const ArchiveHead& archive,
                                        const replay::Reader& reader, std::set<std::string> named) {
  const auto kept = club.journal().attachments().list(archive.game);
  std::erase_if(named, [&](const std::string& hash) { return !kept.contains(hash); });
  if (reader.sees_all || named.empty()) return named;
  std::set<std::string> shown;
  for (const BranchHead& branch : archive.branches) {
    const HistoryPtr history = club.history({archive.game, branch.name}, reader, branch.head);
    shown.merge(replay::presentation_of(*history).images());
  }
  std::erase_if(named, [&](const std::string& hash) { return !shown.contains(hash); });
  return named;
}

std::optional<std::string> fault_in_images(const ArchiveSource& archive,
                                           const std::set<std::string>& named) {
  std::optional<std::string> fault;
  archive.visit_images([&](std::string_view bytes) {
    if (fault) return;
    const std::string hash = journal::Attachments::hash_of(bytes);
    if (!named.contains(hash)) {
      fault = fmt::format("no event names the photo {}", hash);
      return;
    }
    try {
      static_cast<void>(bare_jpeg(bytes));
    } catch (const rules::Error& error) {
      fault = fmt::format("photo {}: {}", hash, error.what());
    }
  });
  return fault;
}

}  // namespace adjutant::club
