#include "club/server_dice.h"

#include <fmt/core.h>

#include <limits>

#include "journal/crypto.h"

namespace adjutant::club {

std::string new_dice_seed() { return journal::random_bytes(journal::kHashBytes); }

std::string commitment_to(std::string_view seed) {
  return journal::to_hex(journal::bytes_of(journal::sha256(seed)));
}

replay::ServerDice server_dice(std::string seed, std::string branch) {
  return [seed = std::move(seed), branch = std::move(branch)](replay::ActionId id) -> rules::Draw {
    return [seed, branch, id](std::string_view step, int index, int sides) {
      const std::uint64_t fair = std::numeric_limits<std::uint64_t>::max() / sides * sides;
      for (int attempt = 0;; ++attempt) {
        const journal::Hash hash = journal::hmac_sha256(
            seed, fmt::format("{}\n{}\n{}\n{}\n{}", branch, to_string(id), step, index, attempt));
        std::uint64_t number = 0;
        for (std::size_t i = 0; i < sizeof number; ++i) number = number << 8 | hash.at(i);
        if (number < fair) return static_cast<int>(number % sides);
      }
    };
  };
}

}  // namespace adjutant::club
