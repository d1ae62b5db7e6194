// A whole game in one file: every branch, with what is needed to verify it. schemas/archive.capnp
// is its stored form.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "journal/leaf.h"
#include "replay/club/shelves.h"

namespace adjutant::replay {

inline constexpr const char* kArchiveMediaType = "application/vnd.adjutant.archive";

struct ArchivedEvent {
  journal::Time time;
  journal::Salt salt{};
  journal::Entry entry;
  // For a secret: its commitment, in place of the salt and the payload.
  std::optional<journal::Hash> withheld;
  journal::Hash leaf_hash{};
};

struct ArchivedBranch {
  std::string name;
  std::string parent;
  Position shared = 0;
  std::vector<ArchivedEvent> events;  // those after `shared`
  std::string checkpoint;
  BranchCard card;

  [[nodiscard]] Position head() const { return shared + events.size(); }
  // These three take the position of one of the branch's own events, and point into it.
  [[nodiscard]] const ArchivedEvent& at(Position position) const;
  [[nodiscard]] journal::Record record(Position position) const;
  [[nodiscard]] journal::Leaf leaf(Position position) const;
};

struct Archive {
  std::string game;
  std::string line = kMainBranch;
  std::string verifier_key;
  std::optional<std::string> dice_seed;
  std::vector<ArchivedBranch> branches;  // each fork after its parent
};

// By its first bytes, with which no text starts.
bool looks_like_an_archive(std::string_view bytes);

std::string write_archive(const Archive& archive);
// Checks the form alone: see verify.h. Throws Error: damaged, or newer_format naming both versions.
Archive read_archive(std::string_view bytes);

}  // namespace adjutant::replay
