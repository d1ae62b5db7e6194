// The ways in which a request on a game can fail, other than by being nonsense (rules::Error).
#pragma once

#include <stdexcept>
#include <string>

namespace adjutant::replay {

class Error : public std::runtime_error {
 public:
  enum class Kind {
    not_found,     // no such game, action, turn or position
    conflict,      // it does not fit what has been recorded since
    forbidden,     // not this person's to do
    over_limit,    // more work than one request may ask for
    newer_format,  // written by a later version
    damaged,       // a stored record cannot be read
  };
  Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace adjutant::replay
