// For a file that must be there, such as an example.
#pragma once

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace adjutant::test_support {

inline std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace adjutant::test_support
