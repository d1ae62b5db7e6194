#include "api/json/stored_event.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <type_traits>
#include <utility>

#include "api/json/event.h"
#include "replay/history/error.h"
#include "rules/error.h"
#include "rules/text.h"

namespace adjutant::api {
namespace stored {
namespace {

using http::Json;

[[noreturn]] void refuse_unknown(const std::string& name) {
  throw replay::Error(replay::Error::Kind::newer_format,
                      "this game was written by a later version of Adjutant, and has " +
                          rules::in_quotes(name) + " in an event");
}

// Form<T> has `json`, `read` and, if a member of that type may be left out, `blank`.
template <class T>
struct Form;

template <class T>
JsonText json_of(const T& value) {
  return Form<T>::json(value);
}

template <class T>
T read_as(const Json& json) {
  return Form<T>::read(json);
}

template <class T>
void write_member(JsonText& object, const std::string& name, const T& value) {
  if constexpr (requires { Form<T>::blank(value); }) {
    if (Form<T>::blank(value)) return;
  }
  object.add({{name, json_of(value)}});
}

template <class T>
void read_member(const Json& object, const std::string& name, T& value) {
  const auto found = object.find(name);
  value = found == object.end() ? T{} : read_as<T>(*found);
}

void check_members(const Json& object, const std::vector<std::string>& names) {
  for (const auto& member : object.get_ref<const Json::object_t&>()) {
    const auto known = std::find(names.begin(), names.end(), member.first);
    if (known == names.end()) refuse_unknown(member.first);
  }
}

const Json::array_t& items_of(const Json& list) { return list.get_ref<const Json::array_t&>(); }

// For a type that is stored as `Stored`, which the JSON library reads by itself.
template <class T, class Stored = T>
struct PlainForm {
  static bool blank(const T& value) { return value == T{}; }
  static JsonText json(const T& value) { return static_cast<Stored>(value); }
  static T read(const Json& json) { return static_cast<T>(json.get<Stored>()); }
};
template <>
struct Form<bool> : PlainForm<bool> {};
template <>
struct Form<int> : PlainForm<int> {};
template <>
struct Form<std::string> : PlainForm<std::string> {};
// By number, as in the journal.
template <class T>
requires std::is_enum_v<T>
struct Form<T> : PlainForm<T, int> {
};

// A number too large for JavaScript is written as text.
template <>
struct Form<std::uint64_t> {
  static constexpr std::uint64_t kLargestExact = std::uint64_t{1} << 53U;
  static bool blank(std::uint64_t value) { return value == 0; }
  static JsonText json(std::uint64_t value) {
    return value <= kLargestExact ? JsonText(value) : JsonText(std::to_string(value));
  }
  static std::uint64_t read(const Json& json) {
    return (json.is_string() ? Json::parse(json.get<std::string>()) : json).get<std::uint64_t>();
  }
};

template <>
struct Form<replay::Time> {
  static JsonText json(replay::Time time) { return time.time_since_epoch().count(); }
  static replay::Time read(const Json& json) {
    return replay::Time(std::chrono::milliseconds(json.get<std::int64_t>()));
  }
};

template <>
struct Form<replay::ActionId> {
  static bool blank(replay::ActionId id) { return !id; }
  static JsonText json(replay::ActionId id) { return id.number; }
  static replay::ActionId read(const Json& json) { return {json.get<std::uint32_t>()}; }
};

template <class Of>
struct Form<rules::Id<Of>> {
  static bool blank(const rules::Id<Of>& id) { return !id; }
  static JsonText json(const rules::Id<Of>& id) { return id.text; }
  static rules::Id<Of> read(const Json& json) { return {json.get<std::string>()}; }
};

template <>
struct Form<rules::Audience> {
  static bool blank(const rules::Audience& audience) { return !audience.secret(); }
  static JsonText json(const rules::Audience& audience) { return to_string(audience); }
  static rules::Audience read(const Json& json) {
    return rules::read_audience(json.get<std::string>());
  }
};

template <>
struct Form<rules::Value> {
  static JsonText json(const rules::Value& value) { return value; }
  static rules::Value read(const Json& json) {
    return json.is_string() ? rules::Value(json.get<std::string>()) : json.get<int>();
  }
};

template <>
struct Form<rules::Faces> {
  static bool blank(const rules::Faces& faces) { return faces.none(); }
  static JsonText json(const rules::Faces& faces) { return rules::listed(faces); }
  static rules::Faces read(const Json& json) {
    rules::Faces faces;
    for (const Json& face : items_of(json)) faces |= rules::exactly(face.get<int>());
    return faces;
  }
};

template <class T>
struct Form<std::optional<T>> {
  static bool blank(const std::optional<T>& value) { return !value; }
  static JsonText json(const std::optional<T>& value) {
    return value ? json_of(*value) : JsonText();
  }
  static std::optional<T> read(const Json& json) { return read_as<T>(json); }
};

template <class T>
struct Form<std::shared_ptr<const T>> {
  static bool blank(const std::shared_ptr<const T>& value) { return !value; }
  static JsonText json(const std::shared_ptr<const T>& value) { return json_of(*value); }
  static std::shared_ptr<const T> read(const Json& json) {
    return std::make_shared<const T>(read_as<T>(json));
  }
};

template <class T>
struct Form<rules::CopyOnWrite<T>> {
  static bool blank(const rules::CopyOnWrite<T>& value) { return value->empty(); }
  static JsonText json(const rules::CopyOnWrite<T>& value) { return json_of(*value); }
  static rules::CopyOnWrite<T> read(const Json& json) {
    return rules::CopyOnWrite<T>(read_as<T>(json));
  }
};

template <class List>
struct ListForm {
  static bool blank(const List& items) { return items.empty(); }
  static JsonText json(const List& items) {
    return array_of(items, [](const auto& item) { return json_of(item); });
  }
};

template <class T>
struct Form<std::vector<T>> : ListForm<std::vector<T>> {
  static std::vector<T> read(const Json& json) {
    std::vector<T> items;
    for (const Json& item : items_of(json)) items.push_back(read_as<T>(item));
    return items;
  }
};

// A map is a list of [key, value].
template <class Key, class T>
struct Form<std::pair<const Key, T>> {
  static JsonText json(const std::pair<const Key, T>& entry) {
    return std::vector{json_of(entry.first), json_of(entry.second)};
  }
};
template <class Key, class T, class Order>
struct Form<std::map<Key, T, Order>> : ListForm<std::map<Key, T, Order>> {
  static std::map<Key, T, Order> read(const Json& json) {
    std::map<Key, T, Order> entries;
    for (const Json& entry : items_of(json)) {
      entries.emplace(read_as<Key>(entry.at(0)), read_as<T>(entry.at(1)));
    }
    return entries;
  }
};

template <class T>
struct Form<rules::NameMap<T>> : ListForm<rules::NameMap<T>> {
  static rules::NameMap<T> read(const Json& json) { return read_as<rules::Named<T>>(json); }
};

std::string kind_name(const rules::Effect& effect) { return effect_kind(effect); }
std::string kind_name(const replay::Event::Body& body) { return replay::kind_of({.body = body}); }

// {"losses": {...}}
template <class... Kinds>
struct Form<std::variant<Kinds...>> {
  using Variant = std::variant<Kinds...>;

  static const std::vector<std::string>& names() {
    static const std::vector<std::string> kNames{kind_name(Variant(Kinds{}))...};
    return kNames;
  }
  static JsonText json(const Variant& value) {
    const JsonText members = std::visit([](const auto& one) { return json_of(one); }, value);
    return JsonText::object({{names()[value.index()], members}});
  }
  static Variant read(const Json& json) {
    using Reader = Variant (*)(const Json&);
    static constexpr std::array<Reader, sizeof...(Kinds)> kReaders{
        [](const Json& members) { return Variant(read_as<Kinds>(members)); }...};
    check_members(json, names());
    for (std::size_t i = 0; i < kReaders.size(); ++i) {
      if (json.contains(names()[i])) return kReaders.at(i)(json.front());
    }
    refuse_unknown("");
  }
};

template <>
struct Form<rules::Effects> : ListForm<rules::Effects> {
  static rules::Effects read(const Json& json) {
    rules::Effects effects;
    for (const Json& effect : items_of(json)) effects += read_as<rules::Effect>(effect);
    return effects;
  }
};

template <class T>
requires std::is_empty_v<T>
struct Form<T> {
  static JsonText json(const T& /*value*/) { return JsonText::object(); }
  static T read(const Json& json) {
    check_members(json, {});
    return {};
  }
};

template <class... Members>
JsonText write_members(const std::vector<std::string>& names, const Members&... members) {
  JsonText object = JsonText::object();
  auto name = names.begin();
  (write_member(object, *name++, members), ...);
  return object;
}

template <class... Members>
void read_members(const Json& object, const std::vector<std::string>& names, Members&... members) {
  check_members(object, names);
  auto name = names.begin();
  (read_member(object, *name++, members), ...);
}

#define STORED(Type, ...)                                                              \
  template <>                                                                          \
  struct Form<Type> {                                                                  \
    static const std::vector<std::string>& stored_names() {                            \
      static const std::vector<std::string> kNames = rules::split(#__VA_ARGS__, ", "); \
      return kNames;                                                                   \
    }                                                                                  \
    static JsonText json(const Type& whole) {                                          \
      const auto& [__VA_ARGS__] = whole;                                               \
      return write_members(stored_names(), __VA_ARGS__);                               \
    }                                                                                  \
    static Type read(const Json& object) {                                             \
      Type whole;                                                                      \
      auto& [__VA_ARGS__] = whole;                                                     \
      read_members(object, stored_names(), __VA_ARGS__);                               \
      return whole;                                                                    \
    }                                                                                  \
  };
#include "api/json/stored_event.def"
#undef STORED

}  // namespace
}  // namespace stored

JsonText stored_event_json(const replay::Logged& logged) { return stored::json_of(logged); }

replay::Logged read_stored_event(const http::Json& json) {
  return stored::read_as<replay::Logged>(json);
}

}  // namespace adjutant::api
