// A club remembers each imported copy of a file, so that it can tell who has changed what since.
#include <fmt/core.h>

#include <mutex>
#include <utility>

#include "club/club.h"
#include "club/codec/packed.h"
#include "club/games/copies/import.h"
#include "club/people/players.h"
#include "journal/journal.h"
#include "schemas/metadata.capnp.h"

namespace adjutant::club {
namespace {

// A record is written after its import. If that is cut short, the next import has only less to go
// on, and sets a differing file apart rather than joining it to the game.
class ShelvedCopies final : public CopyRecords {
 public:
  explicit ShelvedCopies(journal::Journal& journal) : journal_(journal) {}

  [[nodiscard]] Steps last_copy(const BranchKey& key) const override {
    const auto bytes = journal_.shelved(shelf_key(key));
    if (!bytes) return {};
    return unpack<schemas::ImportedCopy>(*bytes, "the record of an import",
                                         [](schemas::ImportedCopy::Reader in) {
                                           Steps copy;
                                           for (const auto step : in.getSteps())
                                             copy.push_back({step.getDigest(), {step.getId()}});
                                           return copy;
                                         });
  }

  void remember(const BranchKey& key, const Steps& copy) override {
    std::string bytes = pack<schemas::ImportedCopy>([&](schemas::ImportedCopy::Builder out) {
      auto steps = out.initSteps(copy.size());
      for (unsigned i = 0; i < steps.size(); ++i) {
        steps[i].setDigest(copy[i].digest);
        steps[i].setId(copy[i].id.number);
      }
    });
    journal_.shelve({{shelf_key(key), std::move(bytes)}});
  }

 private:
  static std::string shelf_key(const BranchKey& key) {
    return fmt::format("copy/{}/{}", key.game, key.branch);
  }

  journal::Journal& journal_;
};

}  // namespace

Imported Club::open_file(replay::BattleFile file, const Request& request) {
  std::unique_lock lock(importing_, std::defer_lock);
  if (!file.opening.id.empty()) lock.lock();
  ShelvedCopies records(journal_);
  const auto game = game_with_id(metadata_, file.opening.id);
  if (!game) return import_first(*this, records, std::move(file), request);
  return import_again(*this, records, file, *game, membership_in(*this, request.caller, game->id));
}

}  // namespace adjutant::club
