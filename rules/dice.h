// Dice as data: what is to be rolled, and what the scribe says was rolled.
#pragma once

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/copy_on_write.h"
#include "rules/limits.h"
#include "rules/types.h"

namespace adjutant::rules {

struct Die {
  int sides = 6;
  bool average = false;  // marked 2, 3, 3, 4, 4, 5

  // The number on a side, counting sides from 0.
  [[nodiscard]] int face(int side) const { return average ? 2 + (side + 1) / 2 : side + 1; }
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
std::string to_string(Die die);

// Bit n stands for the face n. Combine them with |.
using Faces = std::bitset<kMaxPoolDieSides + 1>;
Faces between(int lowest, int highest);
Faces at_most(int face);
Faces at_least(int face);
Faces exactly(int face);
std::vector<int> listed(const Faces& faces);

// What is on a die that has its own numbers or symbols, or what is in a bag or a deck. The face n
// is kinds[n - 1], so there are at most kMaxPoolDieSides kinds.
struct Marks {
  struct Kind {
    std::string name;          // as the scribe types it, in lower case
    int count = 1;             // the sides that show it, or the pieces in the bag
    int number = 0;            // what it adds to a total
    std::vector<int> symbols;  // how many it has of each; any left off the end are 0
    bool operator==(const Kind&) const = default;
  };

  std::string name;                  // "attack die", "order bag"
  std::vector<std::string> symbols;  // at most kMaxSymbols
  std::vector<Kind> kinds;

  [[nodiscard]] int sides() const;
  // The face on a side, counting sides from 0.
  [[nodiscard]] int face(int side) const;
  [[nodiscard]] std::optional<int> face_named(std::string_view kind) const;
  [[nodiscard]] int symbols_on(int shown, std::size_t symbol) const;
  // Takes a piece out of a bag, if there is one.
  void take(int shown);
  bool operator==(const Marks&) const = default;
};
using MarksPtr = std::shared_ptr<const Marks>;

// Dice thrown together, and how they are read.
struct Pool {
  // Whether a die that shows its highest face earns another, and whether that one can too.
  enum class Extra { none, once, chain };

  int dice = 0;
  Die die;
  Faces hits;
  Extra extra = Extra::none;
  Faces twice;    // hits that count double
  Faces fumbles;  // faces to count apart, such as the 1s that jam a gun
  // When every face hits: whether the need was "1 or more". The Table fills it in, and it is used
  // only for wording, so it is not compared.
  bool high_is_good = false;
  // Faces that are rolled once more, in the step `again_step(step)`. No die is rolled a third time,
  // and extra dice are not rolled again.
  Faces again;
  // Hits to count apart. A count of hits must then say how many were critical, so leave this empty
  // where they make no difference.
  Faces criticals;
  int keep = 0;    // for a total: only so many of the highest dice or, if negative, of the lowest
  MarksPtr marks;  // see pool_of

  // The sides are equally likely, and are counted from 0.
  [[nodiscard]] int sides() const { return marks ? marks->sides() : die.sides; }
  [[nodiscard]] int face(int side) const { return marks ? marks->face(side) : die.face(side); }
  // What a face adds to a total, and what it is called.
  [[nodiscard]] int number_on(int shown) const;
  [[nodiscard]] std::string name_of(int shown) const;
  [[nodiscard]] int total_of(std::vector<int> shown) const;
  // Whether it has none of the last four members.
  [[nodiscard]] bool plain() const { return !marks && keep == 0 && (again | criticals).none(); }
  [[nodiscard]] int hits_for(int face) const { return !hits[face] ? 0 : twice[face] ? 2 : 1; }
  // The most hits that the pool can score.
  [[nodiscard]] int most() const;
  bool operator==(const Pool& other) const;
};
Pool pool_of(int dice, MarksPtr marks);
// "5 or less", "7 or more", "2, 3 or 6", "skull or shield".
std::string format_need(const Pool& pool);
std::string format_faces(const Pool& pool, const Faces& faces);
// "keeping the highest 2".
std::string format_keep(const Pool& pool);
// "d10" or "attack die".
std::string die_name(const Pool& pool);
// "hit-again" and "block-kept".
std::string again_step(std::string_view step);
std::string kept_decision(std::string_view step);

struct Score {
  int hits = 0;
  std::optional<int> fumbles;  // unknown when only the hits were counted
  int criticals = 0;
  auto operator<=>(const Score&) const = default;
};

enum class Source { table, server, simulated };
std::string to_string(Source source);

struct Face {
  int value = 0;  // an action states a named face by its name alone, and this is then 0
  Source source = Source::table;
  CopyOnWrite<std::string> name;  // if the die or bag has Marks
  bool operator==(const Face&) const = default;
};
std::vector<int> values(const std::vector<Face>& faces);
// Each one's name, or else its number.
std::vector<std::string> shown(const std::vector<Face>& faces);
// Empty unless they have names.
std::vector<std::string> face_names(const std::vector<Face>& faces);

// The parts that go with a count of hits.
inline constexpr const char* kCriticals = "criticals";
inline constexpr const char* kFumbles = "fumbles";
// Whether notation gives "<step>.<name>" a meaning of its own, so that no symbol may be called so.
bool is_roll_part(std::string_view name);

// What is known of one step's dice: the faces, or the successes, or the total, or the symbols.
// All but the faces are as they stood after any re-rolls.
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
  Named<int> parts;               // the criticals or fumbles of a count, or each symbol
  // With `of`: the rest of how those dice were read.
  Faces again;
  Faces critical_on;
  int keep = 0;

  // Whether it gives a result in place of faces.
  [[nodiscard]] bool summary() const { return count || total || !parts.empty(); }
  bool operator==(const Roll&) const = default;
};

// Whether `more` only gives the criticals, or the like, of the count in `roll`.
bool only_adds_parts(const Roll& roll, const Roll& more);

struct Bounds {
  int low = 0;
  int high = 0;
  bool operator==(const Bounds&) const = default;
};
// What `count` hits from the pool `played` could have been, had the same dice been the pool `now`.
Bounds recount(int count, const Pool& played, const Pool& now);
// The same for the total of `played` dice, had there been `now` of them.
Bounds retotal(int total, Die die, int played, int now);
Bounds retotal(int total, const Pool& played, const Pool& now);
// The least and the most that the pool can total.
Bounds totals_of(const Pool& pool);
// The pool from which a count or a total came, if the rules now call for `now`.
Pool pool_played(const Roll& roll, const Pool& now);
// "2 skull, 1 shield", for logs.
std::string format_parts(const Roll& roll);
// Notes in a count or a total that it came from this pool.
void pin(Roll& roll, const Pool& pool);

}  // namespace adjutant::rules
