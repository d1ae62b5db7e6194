#include "api/game/errors.h"

#include <fmt/core.h>

#include "api/json/values.h"
#include "club/games/busy.h"
#include "journal/values/values.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace {

using http::Problem;

std::string detail_of(const rules::Error& error) {
  return error.line() > 0 ? fmt::format("line {}: {}", error.line(), error.what()) : error.what();
}

Problem refusal(const rules::Error& error, const std::string& detail) {
  Problem problem(http::kUnprocessableContent, "Refused", detail);
  if (!error.field().empty()) problem = std::move(problem).with("field", error.field());
  if (error.line() > 0) problem = std::move(problem).with("line", error.line());
  return problem;
}

Problem from_rules(const rules::Error& error) {
  const auto* lines = dynamic_cast<const rules::Errors*>(&error);
  if (lines == nullptr || error.line() == 0) return refusal(error, detail_of(error));
  std::vector<std::string> details;
  JsonText list = JsonText::array();
  for (const rules::Error& one : lines->all()) {
    details.push_back(detail_of(one));
    list.push_back(JsonText::object(
        {{"line", one.line()}, {"field", text_or_null(one.field())}, {"detail", one.what()}}));
  }
  if (!lines->complete()) details.emplace_back("The lines after that were not checked.");
  return refusal(error, rules::join(details, "\n")).with("errors", list);
}

Problem from_replay(const replay::Error& error) {
  using Kind = replay::Error::Kind;
  switch (error.kind()) {
    case Kind::not_found: return {http::kNotFound, "Not found", error.what()};
    case Kind::conflict: return {http::kConflict, "Conflict", error.what()};
    case Kind::forbidden: return {http::kForbidden, "Forbidden", error.what()};
    case Kind::over_limit: return {http::kUnprocessableContent, "Over a limit", error.what()};
    case Kind::newer_format: return {http::kUnprocessableContent, "Newer format", error.what()};
    case Kind::damaged: break;
  }
  return {http::kInternalServerError, "Damaged record", error.what()};
}

Problem from_journal(const journal::Error& error) {
  using Kind = journal::Error::Kind;
  switch (error.kind()) {
    case Kind::not_found: return {http::kNotFound, "Not found", error.what()};
    case Kind::exists: return {http::kConflict, "Name taken", error.what()};
    case Kind::head_moved: return {http::kPreconditionFailed, "Branch has moved on", error.what()};
    case Kind::key_reused: return {http::kConflict, "Idempotency key reused", error.what()};
    case Kind::over_limit: return {http::kUnprocessableContent, "Over a limit", error.what()};
    case Kind::newer_format: return {http::kUnprocessableContent, "Newer format", error.what()};
    case Kind::in_use:
    case Kind::storage: return {http::kServiceUnavailable, "Storage failed", error.what()};
    case Kind::damaged: break;
  }
  return {http::kInternalServerError, "Damaged record", error.what()};
}

}  // namespace

std::optional<Problem> problem_for(const std::exception& error) {
  if (const auto* known = dynamic_cast<const rules::Error*>(&error)) return from_rules(*known);
  if (const auto* known = dynamic_cast<const replay::Error*>(&error)) return from_replay(*known);
  if (const auto* known = dynamic_cast<const journal::Error*>(&error)) return from_journal(*known);
  if (dynamic_cast<const club::Busy*>(&error) != nullptr) {
    return Problem(http::kServiceUnavailable, "Server busy", error.what())
        .with_header("Retry-After", std::to_string(club::Busy::kRetryAfterSeconds));
  }
  return std::nullopt;
}

}  // namespace adjutant::api
