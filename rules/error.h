// The one way the rules refuse something. Only nonsense is refused: a breach of a rule is a
// warning.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant::rules {

class Error : public std::runtime_error {
 public:
  // `field` is the field at fault, or empty. `line` counts from 1, and is 0 outside a file.
  Error(std::string_view field, std::string_view problem, int line = 0);

  [[nodiscard]] const std::string& field() const { return field_; }
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] Error at_line(int line) const { return {field_, problem_, line}; }

 private:
  std::string field_;
  std::string problem_;
  int line_;
};

// The bad lines of one file, in order. As an Error, it is the first of them.
class Errors : public Error {
 public:
  Errors(std::vector<Error> all, bool complete);

  [[nodiscard]] const std::vector<Error>& all() const { return all_; }
  // False if there were too many to list.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  std::vector<Error> all_;
  bool complete_;
};

// "unknown unit "33d"; did you mean "33rd"?" With no name near, it lists those that are known.
std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known);

// Edit distance in which swapping two neighbours, the commonest slip, costs one.
std::size_t slips_between(std::string_view a, std::string_view b);

// The text in quotes, cut short if it is long, for use in a message.
std::string in_quotes(std::string_view text);

}  // namespace adjutant::rules
