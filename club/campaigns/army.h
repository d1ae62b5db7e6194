// What a campaign's games have made of its units and leaders.
//
// It is read from the games as they stand today, and as a spectator sees them. So a correction to
// an earlier game shows here at once, while a later game keeps the forces that it was given, and
// has a notice of the difference.
#pragma once

#include <string>
#include <vector>

#include "club/campaigns/campaign.h"

namespace adjutant::club {

// One unit's part in one game.
struct Service {
  std::string game;
  rules::Figures began = 0;
  rules::Figures lost = 0;
  rules::Figures recovered = 0;
  rules::Figures unrolled = 0;  // casualties whose recovery has yet to be rolled
  std::string status;           // at the end
  std::vector<int> faces;       // a die for each casualty
  std::vector<std::string> honours;

  [[nodiscard]] rules::Figures left() const { return began - lost + recovered; }
};

struct Veteran {
  rules::Unit joined;  // as it came to its latest game
  rules::Unit ended;   // and as it left it
  std::vector<Service> service;

  [[nodiscard]] rules::Figures figures() const { return service.back().left(); }
};

struct Officer {
  rules::Leader leader;
  std::string game;  // their latest, in which they fell if they were killed
};

struct Engagement {
  GameSummary game;
  // How the games before it now differ from what it was started with, in sentences.
  std::vector<std::string> notices;
  // The first earlier game that has such notices, and so puts this one's forces in doubt too.
  std::string doubted_since;
};

struct Army {
  std::vector<Engagement> games;  // without those that are in the bin or purged
  std::vector<rules::Side> sides;
  std::vector<Veteran> units;
  std::vector<Officer> leaders;
  std::vector<rules::Brigade> brigades;
  // These two are as the last game had them.
  rules::Named<rules::Value> options;
  std::vector<rules::Action> presets;

  // Those who would go on to another game.
  [[nodiscard]] Carried carried() const;
};

// After all the campaign's games, or only those before the game `before`.
Army army_of(Club& club, const Campaign& campaign, const std::string& before = {});

// The set-up of the next game: the survivors, with notes of the recovery, honours and the fallen.
StatedActions next_muster(const rules::System& system, const Army& army);

// "on 4 or more on a d6", or empty if none returns.
std::string recovery_in_words(const RecoveryRule& rule);

}  // namespace adjutant::club
