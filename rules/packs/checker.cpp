#include "rules/packs/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rules/among.h"
#include "rules/error.h"
#include "rules/packs/grammar/syntax.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

const std::vector<std::string> kFunctions{"min", "max", "abs", "round-up", "given"};

[[noreturn]] void reject(const std::string& problem) { throw Error("", problem); }

const char* kind_in_words(Type::Kind kind) {
  switch (kind) {
    case Type::Kind::flag: return "a yes or no";
    case Type::Kind::word: return "a word";
    case Type::Kind::dice: return "a throw of dice";
    case Type::Kind::unit: return "a unit";
    case Type::Kind::side: return "a side";
    default: return "a number";
  }
}

std::vector<std::string> names_in(const Scope& scope) {
  std::vector<std::string> names;
  for (const auto& entry : scope) names.push_back(entry.first);
  return names;
}

// The longest name in the scope with which the path starts. It is taken off the path.
const Formula* take_name(const Scope& scope, std::string_view& path) {
  for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
       end = path.rfind('.', end - 1)) {
    if (const Formula* found = find(scope, path.substr(0, end))) {
      path.remove_prefix(std::min(end + 1, path.size()));
      return found;
    }
  }
  return nullptr;
}

class Checker {
 public:
  using Op = Formula::Op;
  using Kind = Type::Kind;

  Checker(const Scope& scope, Pack& pack) : scope_(scope), pack_(pack) {}

  Formula as(const Syntax& syntax, const Type& wanted) {
    return fitted(check(syntax, &wanted), wanted, syntax);
  }

  // `hint` only says which words need no quotes.
  Formula check(const Syntax& syntax, const Type* hint = nullptr) {
    switch (syntax.kind) {
      case Syntax::Kind::number: return number(syntax.text);
      case Syntax::Kind::dice: return constant({Kind::dice}, packed(read_amount(syntax.text)));
      case Syntax::Kind::quoted: return quoted(syntax.text.substr(1, syntax.text.size() - 2), hint);
      case Syntax::Kind::name: return name(syntax.text, hint);
      case Syntax::Kind::call: return call(syntax);
      default: return operation(syntax, hint);
    }
  }

 private:
  static std::string called(const Syntax& syntax) {
    const bool simple = syntax.kind != Syntax::Kind::operation && syntax.kind != Syntax::Kind::call;
    return simple ? in_quotes(syntax.text) : "this";
  }

  Formula fitted(Formula formula, const Type& wanted, const Syntax& syntax) const {
    const Type& type = formula.type;
    if (type.is(Kind::mistaken) || wanted.is(Kind::mistaken)) return formula;
    if (type.is(Kind::number) && wanted.is(Kind::dice)) {
      const std::string label = formula.label;
      formula = combined(Op::to_dice, Kind::dice, {std::move(formula)});
      formula.label = label;
      return formula;
    }
    if (type.kind != wanted.kind) {
      reject(fmt::format("{} is {}, but {} is needed{}", called(syntax), kind_in_words(type.kind),
                         kind_in_words(wanted.kind), advice(type.kind, wanted.kind)));
    }
    for (const int word : type.words) {
      if (wanted.words.empty() || among(word, wanted.words)) continue;
      reject(fmt::format("{} can be {}, which is not one of: {}", called(syntax),
                         in_quotes(pack_.words[word]), join(pack_.words.of(wanted), ", ")));
    }
    return formula;
  }

  static const char* advice(Kind found, Kind wanted) {
    if (found == Kind::number && wanted == Kind::flag) return ". Compare it, as in: hits > 0";
    if (found == Kind::flag && wanted == Kind::number) return ". Write: if ... then 1 else 0";
    if (found == Kind::dice && wanted == Kind::number) {
      return ". Dice are rolled by a step of their own, which starts with total =";
    }
    return "";
  }

  static Formula number(const std::string& text) {
    const std::optional<int> value = whole_number(text);
    if (!value || *value > kMaxNumber) reject(fmt::format("numbers go up to {}", kMaxNumber));
    return constant({}, *value);
  }

  [[nodiscard]] std::optional<Formula> hinted(std::string_view text, const Type* hint) const {
    if (hint == nullptr) return std::nullopt;
    if (hint->is(Kind::mistaken)) return constant(*hint, 0);
    for (const int word : hint->words) {
      if (same_word(pack_.words[word], text)) return constant({Kind::word, {word}}, word);
    }
    return std::nullopt;
  }

  Formula quoted(const std::string& text, const Type* hint) {
    if (auto word = hinted(text, hint)) return *std::move(word);
    if (hint != nullptr && !hint->words.empty())
      reject(unknown("word", text, pack_.words.of(*hint)));
    read_value(field::word("", ""), "", text);
    const Type type = pack_.words.type_of({text});
    return constant(type, type.words.front());
  }

  Formula name(const std::string& typed, const Type* hint) {
    if (auto word = hinted(typed, hint)) return *std::move(word);
    const std::string text = lower(typed);
    if (among(text, {"yes", "true"})) return constant({Kind::flag}, 1);
    if (among(text, {"no", "false"})) return constant({Kind::flag}, 0);

    std::string_view path = text;
    const Formula* first = take_name(scope_, path);
    if (first == nullptr) {
      if (hint != nullptr && !hint->words.empty() && text.find('.') == std::string::npos) {
        reject(unknown("word", typed, pack_.words.of(*hint)));
      }
      if (pack_.unit_parts.contains(text) && scope_.contains("unit")) {
        reject(fmt::format("say whose {0} this is: unit.{0}", text));
      }
      if (const int word = pack_.words.find(typed); word != kMissing) {
        return constant({Kind::word, {word}}, word);
      }
      refuse_name("name", text, scope_);
    }
    Formula formula = *first;
    while (!path.empty() && !formula.type.is(Kind::mistaken)) {
      const bool of_unit = formula.type.is(Kind::unit);
      if (!of_unit && !formula.type.is(Kind::side)) refuse_name("name", text, scope_);
      const Scope& parts = of_unit ? pack_.unit_parts : pack_.side_parts;
      const Formula* part = take_name(parts, path);
      if (part == nullptr) refuse_name(of_unit ? "part of a unit" : "part of a side", path, parts);
      Formula owner = std::exchange(formula, *part);
      formula.parts.push_back(std::move(owner));
    }
    return formula;
  }

  [[noreturn]] static void refuse_name(std::string_view what, std::string_view text,
                                       const Scope& scope) {
    for (std::size_t dash = text.find('-'); dash != text.npos; dash = text.find('-', dash + 1)) {
      const bool then_a_number = whole_number(text.substr(dash + 1)).has_value();
      if (!scope.contains(text.substr(0, dash))) continue;
      if (!then_a_number && !scope.contains(text.substr(dash + 1))) continue;
      reject(fmt::format("to take away, put spaces around the minus: {} - {}", text.substr(0, dash),
                         text.substr(dash + 1)));
    }
    reject(unknown(what, text, names_in(scope)));
  }

  std::vector<Formula> all_as(const Syntax& syntax, Kind kind) {
    std::vector<Formula> parts;
    for (const Syntax& part : syntax.parts) parts.push_back(as(part, {kind}));
    return parts;
  }

  Formula call(const Syntax& syntax) {
    const std::string function = lower(syntax.text);
    if (function == "min" || function == "max") {
      return combined(function == "min" ? Op::least : Op::most, Kind::number,
                      all_as(syntax, Kind::number));
    }
    if (!among(function, kFunctions)) return look_up(function, syntax);
    if (syntax.parts.size() != 1) reject(function + " takes just one thing in its brackets");
    if (function == "abs") return combined(Op::size, Kind::number, all_as(syntax, Kind::number));
    Formula part = check(syntax.parts.front());
    if (function == "given") return combined(Op::given, Kind::flag, {std::move(part)});
    if (part.op != Op::divide)
      reject("round-up takes a division, as in: round-up(unit.figures / 2)");
    part.op = Op::divide_up;
    return part;
  }

  Formula look_up(const std::string& chart_name, const Syntax& syntax) {
    const ChartShape* chart = find_named(pack_.charts, chart_name);
    if (chart == nullptr) {
      std::vector<std::string> known = names_of(pack_.charts);
      known.insert(known.end(), kFunctions.begin(), kFunctions.end());
      reject(unknown("chart or function", chart_name, known));
    }
    if (chart->type.is(Kind::mistaken)) return constant(chart->type, 0);
    if (syntax.parts.size() != chart->headings.size()) {
      reject(fmt::format("this chart is read as {}({})", chart_name,
                         chart->headings.size() == 1 ? "row" : "row, column"));
    }
    Formula formula{Op::chart, chart->type, static_cast<int>(chart - pack_.charts.data())};
    for (std::size_t i = 0; i < syntax.parts.size(); ++i) {
      formula.parts.push_back(as(syntax.parts[i], chart->headings[i].type));
    }
    return formula;
  }

  Formula operation(const Syntax& syntax, const Type* hint) {
    const std::string& sign = syntax.text;
    if (sign == "if" || sign == "otherwise") return alternatives(syntax, hint);
    if (sign == "not") return combined(Op::is_not, Kind::flag, all_as(syntax, Kind::flag));
    if (sign == "and") return combined(Op::both, Kind::flag, all_as(syntax, Kind::flag));
    if (sign == "or") return combined(Op::either, Kind::flag, all_as(syntax, Kind::flag));
    if (among(sign, {"+", "-", "*", "/"})) return arithmetic(syntax);
    Formula test = among(sign, {"<", ">", "<=", ">="})
                       ? combined(sign == "<" || sign == ">=" ? Op::less : Op::more, Kind::flag,
                                  all_as(syntax, Kind::number))
                       : equality(syntax);
    if (!among(sign, {"<=", ">=", "!=", "<>", "is not"})) return test;
    return combined(Op::is_not, Kind::flag, {std::move(test)});
  }

  Formula equality(const Syntax& syntax) {
    std::vector<Formula> parts{check(syntax.parts.front())};
    const Type type = parts.front().type;
    for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
      parts.push_back(fitted(check(syntax.parts[i], &type), {type.kind}, syntax.parts[i]));
    }
    return combined(Op::among, Kind::flag, std::move(parts));
  }

  Formula alternatives(const Syntax& syntax, const Type* hint) {
    Formula formula{syntax.text == "if" ? Op::choose : Op::otherwise};
    if (formula.op == Op::choose) formula.parts.push_back(as(syntax.parts.front(), {Kind::flag}));
    const Syntax& first = syntax.parts[syntax.parts.size() - 2];
    const Syntax& second = syntax.parts.back();
    Formula a = check(first, hint);
    const bool hints_itself =
        a.type.is(Kind::word) && a.op != Op::constant && (hint == nullptr || hint->words.empty());
    Formula b = check(second, hints_itself ? &a.type : hint);
    formula.type = a.type;
    if (a.type.is(Kind::number) && b.type.is(Kind::dice)) formula.type = b.type;
    if (b.type.is(Kind::mistaken)) formula.type = b.type;
    for (const int word : b.type.words) {
      if (!among(word, formula.type.words)) formula.type.words.push_back(word);
    }
    if (formula.op == Op::otherwise) formula.label = a.label;
    formula.parts.push_back(fitted(std::move(a), {formula.type.kind}, first));
    formula.parts.push_back(fitted(std::move(b), {formula.type.kind}, second));
    return formula;
  }

  Formula arithmetic(const Syntax& syntax) {
    const char sign = syntax.text.front();
    if (syntax.parts.size() == 1) {
      Formula part = as(syntax.parts.front(), {});
      if (sign == '+') return part;
      if (part.op == Op::constant) return constant(part.type, -part.value);
      return combined(Op::subtract, Kind::number, {constant({}, 0), std::move(part)});
    }
    Formula a = check(syntax.parts[0]);
    Formula b = check(syntax.parts[1]);
    if (a.type.is(Kind::mistaken) || b.type.is(Kind::mistaken))
      return constant({Kind::mistaken}, 0);
    if (a.type.is(Kind::number) && b.type.is(Kind::dice) && (sign == '+' || sign == '*')) {
      return with_dice(sign, std::move(b), std::move(a));
    }
    b = fitted(std::move(b), {}, syntax.parts[1]);
    if (a.type.is(Kind::dice) && sign != '/') return with_dice(sign, std::move(a), std::move(b));
    a = fitted(std::move(a), {}, syntax.parts[0]);
    const Op op = sign == '+'   ? Op::add
                  : sign == '-' ? Op::subtract
                  : sign == '*' ? Op::multiply
                                : Op::divide;
    if (op == Op::divide && b.op == Op::constant && b.value == 0)
      reject("nothing can be divided by 0");
    return combined(op, Kind::number, {std::move(a), std::move(b)});
  }

  static Formula with_dice(char sign, Formula dice, Formula number) {
    if (sign == '-')
      number = combined(Op::subtract, Kind::number, {constant({}, 0), std::move(number)});
    return combined(sign == '*' ? Op::dice_times : Op::dice_plus, Kind::dice,
                    {std::move(dice), std::move(number)});
  }

  const Scope& scope_;
  Pack& pack_;
};

}  // namespace

Formula check_formula(std::string_view text, const std::optional<Type>& wanted, const Scope& scope,
                      Pack& pack) {
  // A number needed is often written "4+".
  if (text.ends_with('+') && whole_number(text.substr(0, text.size() - 1))) text.remove_suffix(1);
  Checker checker(scope, pack);
  // A word such as 6-pounder, standing alone, is not a subtraction.
  const bool just_a_word = wanted && among(pack.words.find(text), wanted->words);
  const Syntax syntax =
      just_a_word ? Syntax{Syntax::Kind::name, std::string(text)} : read_syntax(text);
  if (wanted) return checker.as(syntax, *wanted);
  try {
    return checker.check(syntax);
  } catch (const Error& error) {
    if (syntax.kind != Syntax::Kind::name || !is_word(syntax.text)) throw;
    reject(fmt::format("{}. If it is a new word, put it in single quotes: '{}'", error.what(),
                       syntax.text));
  }
}

bool is_formula_word(std::string_view name) {
  return among(name, kFunctions) || among(name, {"yes", "no", "true", "false"});
}

}  // namespace adjutant::rules::packs
