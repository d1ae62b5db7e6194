// Names each run of a test that is made for every system. GoogleTest allows no hyphen.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace adjutant::rules {

inline std::string system_test_name(const testing::TestParamInfo<std::string>& system) {
  std::string name = system.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
}

}  // namespace adjutant::rules
