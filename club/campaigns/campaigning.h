// Running a campaign. Each change is an event of the club's log, and only the owner or a deputy may
// make one. Every function returns the campaign as it then is, and may be called from any thread.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "club/campaigns/campaign.h"

namespace adjutant::club {

inline constexpr int kLargestRecoveryDie = 100;

struct CampaignUpdate {
  std::optional<std::string> name;
  std::optional<RecoveryRule> recovery;  // for dice that have not been rolled yet
  std::optional<bool> published;
};

// A name is one campaign's alone, so a request that is sent twice makes only one.
Campaign start_campaign(Club& club, const Membership& caller, const std::string& name,
                        const RecoveryRule& recovery, bool generated = false);
Campaign update_campaign(Club& club, const Membership& caller, const std::string& id,
                         const CampaignUpdate& update);
// Its games stay.
void delete_campaign(Club& club, const Membership& caller, const std::string& id);

// Adds a game that has been set up already, after the others. It must be of the same rules.
Campaign link_game(Club& club, const Membership& caller, const std::string& id,
                   const std::string& game);
Campaign unlink_game(Club& club, const Membership& caller, const std::string& id,
                     const std::string& game);

// Rolls for the casualties of a game that has ended. `faces` are dice rolled at the table, by unit.
// If there are none, the server rolls all that are missing. No die is ever rolled again.
Campaign roll_recovery(Club& club, const Membership& caller, const std::string& id,
                       const std::string& game, const rules::Named<std::vector<int>>& faces);
// In place of any that the game had.
Campaign set_honours(Club& club, const Membership& caller, const std::string& id,
                     const std::string& game, std::vector<Honour> honours);
// Clears a game's notices, and leaves the game as it is.
Campaign accept_changes(Club& club, const Membership& caller, const std::string& id,
                        const std::string& game);

// Starts another game with the survivors, the last game's house rules and the same members, once
// that game has ended. Any recovery that is missing is rolled first.
Campaign start_next_game(Club& club, const Membership& caller, const std::string& id,
                         const std::string& title, const std::string& date);

}  // namespace adjutant::club
