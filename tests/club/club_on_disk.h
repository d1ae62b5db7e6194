// What the tests of a club and of its members share.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>

#include "club/commands.h"
#include "support/scratch.h"

namespace adjutant::club {

using namespace replay;

// Actions a1 to a4. The 33rd fire four dice, and hit on 5 or less.
inline const std::string kTwoRegiments = R"(
  game system=fife-and-drum
  side id=british
  side id=american
  unit id=33rd side=british type=regulars figures=16
  unit id=1md side=american type=continentals figures=24
  )";

// A club on disk, which can be shut and opened again.
class ClubOnDisk : public testing::Test {
 protected:
  ClubOnDisk() { restart(); }

  void restart() {
    club_.reset();
    journal_.reset();
    journal_ = journal::Journal::open(scratch_ / "data");
    club_.emplace(*journal_);
  }

  Club& club() { return club_.value(); }

 private:
  test_support::Scratch scratch_;
  std::unique_ptr<journal::Journal> journal_;
  std::optional<Club> club_;
};

}  // namespace adjutant::club
