// A whole game, with all that is needed to verify it. schemas/archive.capnp is its stored form.
//
// An archive may be far larger than memory, so only its head is held, and its events are visited.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "club/games/archive_format.h"
#include "club/metadata_store.h"
#include "journal/leaf.h"

namespace adjutant::club {

// Its views last only for the call that is handed it.
struct EventView {
  journal::Record record;
  // For a secret: its commitment, in place of the salt and the payload.
  std::optional<journal::Hash> withheld;
  journal::Hash leaf_hash{};

  [[nodiscard]] journal::Leaf leaf() const;
};

struct BranchHead {
  std::string name;
  std::string parent;
  journal::Position shared = 0;
  journal::Position head = 0;
  std::string checkpoint;
  BranchSummary summary;

  [[nodiscard]] journal::Position own_events() const { return head - shared; }
};

struct ArchiveHead {
  std::string game;
  std::string line = kMainBranch;
  std::string verifier_key;
  std::optional<std::string> dice_seed;
  std::vector<BranchHead> branches;  // each fork after its parent

  // No event holds these, so nothing signs them.
  struct Renamed {
    std::string title;
    std::string date;
  };
  std::optional<Renamed> renamed;
  std::string adoptions_lost;  // a signed note, or empty: see adoptions_lost_statement

  [[nodiscard]] std::size_t events() const;  // shared history counts once
};

// A file, or a game in a club.
class ArchiveSource {
 public:
  using Visit = std::function<bool(const EventView&)>;
  using VisitImage = std::function<void(std::string_view jpeg)>;

  virtual ~ArchiveSource() = default;

  [[nodiscard]] virtual const ArchiveHead& head() const = 0;
  // Visits the branch's own events in (after, upto], until `visit` says false.
  virtual void scan(const BranchHead& branch, journal::Position after, journal::Position upto,
                    const Visit& visit) const = 0;
  virtual void visit_images(const VisitImage& visit) const = 0;
};
using ArchivePtr = std::shared_ptr<const ArchiveSource>;

// Hands the file to `send` in pieces of a few megabytes at most.
void write_archive(const ArchiveSource& archive, const std::function<void(std::string_view)>& send);
// Checks the form alone: see verify.h. The bytes must outlive the result, which any thread may
// read. Throws Error: damaged, or newer_format naming both versions.
ArchivePtr open_archive_file(ArchiveBytes file);

}  // namespace adjutant::club
