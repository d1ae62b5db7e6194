#include "journal/store/whole_history.h"

#include <fmt/core.h>

namespace adjutant::journal {
namespace {

constexpr std::size_t kCutsNamed = 5;

// To follow a sentence that says what is wrong. Empty if the damage cannot be placed.
std::string locate_damage(const Directory& directory) {
  std::vector<std::string> cuts;
  try {
    const Store store(directory, Store::Access::read_up_to_damage);
    cuts = find_cuts(store, read_checkpoints(directory));
  } catch (const Error&) {
    return "";
  }
  std::string text;
  for (std::size_t i = 0; i < std::min(cuts.size(), kCutsNamed); ++i) text += "; " + cuts[i];
  if (cuts.size() > kCutsNamed) text += fmt::format("; and {} more", cuts.size() - kCutsNamed);
  return text;
}

std::uint64_t sequence_in(const Directory& directory) {
  if (!Store::exists_in(directory)) return 0;
  try {
    return Store(directory, Store::Access::read_only).sequence();
  } catch (const Error& error) {
    throw Error(error.kind(), error.what() + locate_damage(directory));
  }
}

}  // namespace

std::vector<std::string> find_cuts(const Store& store, const KeptCheckpoints& kept) {
  std::vector<std::string> cuts;
  for (const auto& [key, was] : kept.branches) {
    const auto branch = store.find_branch(was.key);
    if (!branch) {
      cuts.push_back(fmt::format("{} is gone, and had {} events", describe(was.key), was.head));
    } else if (branch->head < was.head) {
      cuts.push_back(fmt::format("{} breaks off after event {} of {}", describe(was.key),
                                 branch->head, was.head));
    }
  }
  return cuts;
}

void require_whole_history(const Directory& directory) {
  const std::uint64_t reached = read_checkpoint_sequence(directory);
  if (sequence_in(directory) >= reached) return;
  throw Error(Error::Kind::damaged,
              fmt::format("the database in {} has lost its latest writes{}",
                          directory.path(kDatabaseFolder), locate_damage(directory)));
}

}  // namespace adjutant::journal
