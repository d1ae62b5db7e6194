// Dice as data: what is to be rolled, and what the scribe says was rolled.
#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <vector>

#include "rules/limits.h"

namespace adjutant::rules {

struct Die {
  int sides = 6;
  bool average = false;  // marked 2, 3, 3, 4, 4, 5

  // The number on a side, counting sides from 0.
  [[nodiscard]] int face(int side) const;
  [[nodiscard]] int lowest() const { return face(0); }
  [[nodiscard]] int highest() const { return face(sides - 1); }
  bool operator==(const Die&) const = default;
};
inline constexpr Die kD6{6};
inline constexpr Die kD8{8};
inline constexpr Die kD10{10};
inline constexpr Die kD12{12};
inline constexpr Die kAverageDie{6, true};
// "d10" or "average die".
std::string spell(Die die);

// Bit n stands for the face n. Combine them with |.
using Faces = std::bitset<kMaxPoolDieSides + 1>;
Faces between(int lowest, int highest);
Faces at_most(int face);
Faces at_least(int face);
Faces exactly(int face);
std::vector<int> listed(const Faces& faces);

// Dice thrown together, of which only the number that succeed matters.
struct Pool {
  // Whether a die that shows its highest face earns another, and whether that one can too.
  enum class Extra { none, once, chain };

  int dice = 0;
  Die die;
  Faces hits;
  Extra extra = Extra::none;
  Faces twice;    // hits that count double
  Faces fumbles;  // faces to count apart, such as the 1s that jam a gun

  [[nodiscard]] int hits_for(int face) const;
  // The most hits that the pool can score.
  [[nodiscard]] int most() const;
  bool operator==(const Pool&) const = default;
};
// "5 or less", "7 or more", "2, 3 or 6".
std::string spell_need(const Pool& pool);

struct Score {
  int hits = 0;
  std::optional<int> fumbles;  // unknown when only the hits were counted
  auto operator<=>(const Score&) const = default;
};

enum class Source { table, server, simulated };
std::string spell(Source source);

struct Face {
  int value = 0;
  Source source = Source::table;
  bool operator==(const Face&) const = default;
};
std::vector<int> values(const std::vector<Face>& faces);

// What is known of one step's dice: the faces, or the successes, or the total.
struct Roll {
  std::vector<Face> faces;
  std::optional<int> count;
  std::optional<int> total;
  // For a count or a total: how many dice it came from, and which faces counted, where a what-if
  // has since changed either.
  std::optional<int> of;
  std::optional<Faces> on;
  Source source = Source::table;  // of a count or total; `server` with neither asks it to roll
  std::string by;                 // the player or the set of dice

  bool operator==(const Roll&) const = default;
};

struct Bounds {
  int low = 0;
  int high = 0;
  bool operator==(const Bounds&) const = default;
};
// What `count` hits from the pool `played` could have been, had the same dice been the pool `now`.
Bounds recount(int count, const Pool& played, const Pool& now);
// The same for the total of `played` dice, had there been `now` of them.
Bounds retotal(int total, Die die, int played, int now);

}  // namespace adjutant::rules
