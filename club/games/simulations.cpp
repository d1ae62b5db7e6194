#include "club/games/simulations.h"

#include "replay/history/error.h"
#include "rules/error.h"

namespace adjutant::club {

std::string to_string(JobReport::Status status) {
  switch (status) {
    case JobReport::Status::finished: return "finished";
    case JobReport::Status::cancelled: return "cancelled";
    case JobReport::Status::failed: return "failed";
    case JobReport::Status::running: break;
  }
  return "running";
}

void Simulations::not_found(const std::string& id) {
  throw replay::Error(replay::Error::Kind::not_found,
                      "there is no simulation " + rules::in_quotes(id));
}

}  // namespace adjutant::club
