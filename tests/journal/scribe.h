// A writer for the fault test, who remembers what the journal has said is stored.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <utility>

#include "journal/fixture.h"

namespace adjutant::journal {

// Throws std::runtime_error unless it holds.
void demand(bool holds, const std::string& otherwise);

// Appends to one game at random, forks it, adds and erases its photos, writes to the club's log,
// and now and then purges it and starts again.
class Scribe {
 public:
  Scribe(std::string game, unsigned seed) : game_(std::move(game)), random_(seed) {}

  void write_until_refused(Journal& journal);
  // A refused write may be there or not, but only whole. Every other must be there.
  void verify(Journal& journal);

 private:
  struct Write {
    enum class Type { events, club_record, erase_photo, purge };
    Type type = Type::events;
    std::string id;
    std::string branch = "main";
    std::string parent;  // for a fork
    Payloads payloads;
    std::string photo;  // that comes before the events, or that is erased
    bool tells_club = false;
  };

  Write next_write();
  void send(Journal& journal, const Write& write);
  void remember(const Write& write);
  [[nodiscard]] bool is_stored(Journal& journal, const Write& write) const;
  [[nodiscard]] Payloads told_to_club(const Journal& journal) const;

  std::string game_;
  std::mt19937 random_;
  int writes_ = 0;
  std::map<std::string, Payloads> branches_;
  Payloads told_;
  // A photo is in neither while a write leaves it in doubt.
  std::set<std::string> photos_;
  std::set<std::string> erased_photos_;
  std::optional<std::string> last_id_;
  std::optional<Write> in_doubt_;
  std::optional<Kind> refused_as_;
};

}  // namespace adjutant::journal
