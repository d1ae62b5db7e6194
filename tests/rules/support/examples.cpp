#include "rules/support/examples.h"

#include <gtest/gtest.h>

#include "rules/notation/notation.h"

namespace adjutant::rules {

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

Played play_cleanly(const std::string& notation) {
  Played played("");
  read_notation(notation, [&](const Entry& entry) {
    SCOPED_TRACE(to_string(entry));
    played = played.then(to_string(entry));
    EXPECT_EQ(played.waiting(), "");
    EXPECT_TRUE(played.warnings().empty()) << played.remarks();
    EXPECT_TRUE(played.last().working.struck.empty());
  });
  return played;
}

}  // namespace adjutant::rules
