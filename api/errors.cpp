#include "api/errors.h"

#include <fmt/core.h>

#include "journal/journal.h"
#include "replay/error.h"
#include "rules/error.h"

namespace adjutant::api {
namespace {

using http::Problem;

Problem from_rules(const rules::Error& error) {
  const bool in_file = error.line() > 0;
  Problem problem(http::kUnprocessableContent, "Refused",
                  in_file ? fmt::format("line {}: {}", error.line(), error.what()) : error.what());
  if (!error.field().empty()) problem = std::move(problem).with("field", error.field());
  if (in_file) problem = std::move(problem).with("line", error.line());
  return problem;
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
  return std::nullopt;
}

}  // namespace adjutant::api
