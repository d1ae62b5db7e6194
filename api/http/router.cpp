#include "api/http/router.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "api/http/url.h"

namespace adjutant::api::http {
namespace {

using Segments = std::vector<std::string>;

bool is_parameter(const std::string& segment) {
  return segment.starts_with('{') && segment.ends_with('}');
}

bool fits(const Segments& pattern, const Segments& path) {
  // Most patterns begin alike, so their ends tell them apart sooner.
  return std::equal(pattern.rbegin(), pattern.rend(), path.rbegin(), path.rend(),
                    [](const std::string& wanted, const std::string& given) {
                      return is_parameter(wanted) || wanted == given;
                    });
}

bool is_more_literal(const Segments& one, const Segments& other) {
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (is_parameter(one[i]) != is_parameter(other[i])) return is_parameter(other[i]);
  }
  return false;
}

Fields parameters(const Segments& pattern, const Segments& path) {
  Fields fields;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (is_parameter(pattern[i])) {
      fields.push_back({pattern[i].substr(1, pattern[i].size() - 2), path[i]});
    }
  }
  return fields;
}

Problem no_route(const Request& request, std::set<std::string> other_methods) {
  const std::string path = excerpt(request.path);
  if (other_methods.empty()) {
    return Problem(kNotFound, "Not found", fmt::format("There is nothing at {}.", path));
  }
  if (other_methods.contains("GET")) other_methods.insert("HEAD");
  std::string allowed;
  for (const std::string& method : other_methods) allowed += (allowed.empty() ? "" : ", ") + method;
  return Problem(kMethodNotAllowed, "Method not allowed",
                 fmt::format("{} takes {}, not {}.", path, allowed, request.method))
      .with_header("Allow", allowed);
}

}  // namespace

void Router::add(Route route) {
  Segments pattern = path_segments(route.pattern);
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    const bool same_paths = fits(pattern, patterns_[i]) && fits(patterns_[i], pattern);
    if (same_paths && routes_[i].method == route.method) {
      throw std::logic_error(fmt::format("{} {} is routed twice", route.method, route.pattern));
    }
  }
  patterns_.push_back(std::move(pattern));
  routes_.push_back(std::move(route));
}

void Router::get(std::string pattern, Handler handler, RouteOptions options) {
  add({"GET", std::move(pattern), std::move(handler), std::move(options)});
}

void Router::post(std::string pattern, Handler handler, RouteOptions options) {
  add({"POST", std::move(pattern), std::move(handler), std::move(options)});
}

void Router::map_errors(ErrorMapper mapper) { mapper_ = std::move(mapper); }

const Route& Router::match(Request& request) const {
  const Segments path = path_segments(request.path);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::optional<std::size_t> best;
  std::set<std::string> other_methods;
  for (std::size_t i = 0; i < routes_.size(); ++i) {
    if (!fits(patterns_[i], path)) continue;
    if (routes_[i].method != method) {
      other_methods.insert(routes_[i].method);
    } else if (!best || is_more_literal(patterns_[i], patterns_[*best])) {
      best = i;
    }
  }
  if (!best) throw no_route(request, std::move(other_methods));
  request.path_parameters = parameters(patterns_[*best], path);
  return routes_[*best];
}

std::optional<Problem> Router::problem_for(const std::exception& error) const {
  if (const auto* problem = dynamic_cast<const Problem*>(&error)) return *problem;
  return mapper_ ? mapper_(error) : std::nullopt;
}

}  // namespace adjutant::api::http
