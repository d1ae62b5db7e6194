// A campaign as the club keeps it: its games in order, and what was decided between them. What
// became of its units is not kept, but is read from the games: see army.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "club/club.h"

namespace adjutant::club {

inline constexpr std::size_t kMaxCampaigns = 200;
inline constexpr std::size_t kMaxCampaignGames = 50;
inline constexpr std::size_t kMaxHonours = 200;  // for each game

// The club's rule: a die is rolled for each casualty, who returns on `need` or more.
struct RecoveryRule {
  int die = 6;
  int need = 0;  // 0 if none returns
  bool operator==(const RecoveryRule&) const = default;
};

// Dice for some of a unit's casualties, with the rule that then held.
struct RecoveryRoll {
  std::string unit;
  RecoveryRule rule;
  std::vector<int> faces;
  std::string author;
  bool by_server = false;
};

struct Honour {
  std::string unit;
  std::string text;
  bool operator==(const Honour&) const = default;
};

// What a game was handed by those before it.
struct Carried {
  struct Member {
    std::string id;
    std::string name;
    int figures = 1;
  };
  std::vector<Member> units;
  std::vector<Member> leaders;
};

struct CampaignGame {
  std::string id;
  std::vector<Honour> honours;
  std::vector<RecoveryRoll> rolls;
  std::optional<Carried> carried;  // none if it was linked after it had been set up
};

struct Campaign {
  std::string id;
  std::string name;
  RecoveryRule recovery;
  bool generated = false;
  bool published = false;
  std::uint64_t revision = 0;  // counts its changes
  std::vector<CampaignGame> games;

  // Throws not_found.
  CampaignGame& game(const std::string& game_id);
};

// By name.
std::vector<Campaign> campaigns(const Club& club);
// Throws not_found.
Campaign campaign_named(const Club& club, const std::string& id);
// A game is in one campaign at most.
std::optional<Campaign> campaign_of(const Club& club, const std::string& game);

// These record a change in the club's log, with `did` for its trail. Hold `Club::changing`.
void save_campaign(Club& club, const std::string& author, const std::string& did,
                   Campaign& campaign);
void erase_campaign(Club& club, const std::string& author, const Campaign& campaign);

}  // namespace adjutant::club
