// The dice that the server rolls. They are fixed before play by a secret seed, whose hash is in the
// game's first event, so anyone can check them once the seed is revealed.
#pragma once

#include <string>
#include <string_view>

#include "replay/history/draft.h"

namespace adjutant::club {

std::string new_dice_seed();
// SHA-256 of the seed, in hex.
std::string commitment_to(std::string_view seed);

// A die is drawn from HMAC-SHA-256(seed, "BRANCH\nACTION\nSTEP\nINDEX\nTRY"), whose first eight
// bytes are read as a big-endian number. A number that would favour the low sides is thrown away
// for the next try, from 0. The side is the number modulo the sides, counting from 0.
replay::ServerDice server_dice(std::string seed, std::string branch);

}  // namespace adjutant::club
