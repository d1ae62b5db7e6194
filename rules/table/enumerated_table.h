// The Table of exact odds. Each throw that the action leaves open is a fork, and one run of the
// rule follows one path through the forks. rules/odds/ runs it down every path. A whole
// chain is one fork, whose results are the states in which it can end.
#pragma once

#include <vector>

#include "rules/odds/merge.h"
#include "rules/odds/spread.h"
#include "rules/odds/stand_ins.h"
#include "rules/table/table.h"

namespace adjutant::rules {

class EnumeratedTable final : public Table {
 public:
  // The way taken at each fork: the place of a result in its spread or, if the spread is endless,
  // the number of hits. Past the path's end, the way is 0.
  using Path = std::vector<int>;

  // The action is cut short at any fork after the first `depth`.
  EnumeratedTable(const Path& path, std::size_t depth, odds::Spreads& spreads, odds::Merger& merger,
                  odds::StandIns& stand_ins)
      : path_(path), depth_(depth), spreads_(spreads), merger_(merger), stand_ins_(stand_ins) {}

  State chain(State state, const std::vector<Stage>& stages) override;

  [[nodiscard]] const std::vector<const odds::Spread*>& forks() const { return forks_; }
  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  [[nodiscard]] bool may_run_on() const override { return false; }
  std::optional<Face> missing_face(const std::string& step, int index, Die die) override;
  std::optional<Score> missing_score(const Pool& pool) override;
  std::optional<int> missing_total(int dice, Die die) override;
  std::optional<Counts> missing_counts(const Pool& pool, Throw::Reading reading) override;
  std::optional<Face> missing_named_face(const std::string& step, int index,
                                         const Pool& pool) override;
  Value missing_cell(const Prompt& prompt, const ChartType& type) override;

  Counts counts_of(const Pool& pool, Throw::Reading reading);
  Score follow(const odds::Spread& spread);

  const Path& path_;
  std::size_t depth_;
  odds::Spreads& spreads_;
  odds::Merger& merger_;
  odds::StandIns& stand_ins_;
  const odds::Fork* fork_ = nullptr;  // within a stage
  int chains_ = 0;
  std::vector<const odds::Spread*> forks_;
  bool cut_short_ = false;
};

}  // namespace adjutant::rules
