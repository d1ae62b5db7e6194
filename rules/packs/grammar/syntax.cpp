#include "rules/packs/grammar/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

#include "rules/error.h"
#include "rules/packs/limits.h"
#include "rules/text.h"

namespace adjutant::rules::packs {
namespace {

namespace peg = tao::pegtl;

// The grammar never goes back over a token, so each can go on the stack as it is matched.
namespace grammar {

using peg::not_at;
using peg::one;
using peg::opt;
using peg::plus;
using peg::seq;
using peg::sor;
using peg::star;

struct Gap : star<peg::space> {};
struct Letter : sor<peg::alnum, one<'_'>, peg::not_range<'\0', '\x7f'>> {};
struct NameEnd : not_at<opt<one<'-', '.'>>, Letter> {};
template <char... Letters>
struct Key : seq<peg::string<Letters...>, NameEnd> {};
template <class Rule>
struct Token : seq<Rule, Gap> {};
// A rule that has a `kExpected` to say if it is missing.
template <class Rule>
struct Need : sor<Rule, peg::raise<Rule>> {};

struct If : Key<'i', 'f'> {};
struct Then : Token<Key<'t', 'h', 'e', 'n'>> {
  static constexpr const char* kExpected = R"("then")";
};
struct Else : Token<Key<'e', 'l', 's', 'e'>> {
  static constexpr const char* kExpected = R"("else")";
};
struct Otherwise : Key<'o', 't', 'h', 'e', 'r', 'w', 'i', 's', 'e'> {};
struct Or : Key<'o', 'r'> {};
struct And : Key<'a', 'n', 'd'> {};
struct Not : Key<'n', 'o', 't'> {};
struct Is : Key<'i', 's'> {};
struct In : Key<'i', 'n'> {};
struct Keyword : sor<If, Then, Else, Otherwise, Or, And, Not, Is, In> {};
struct Open : Token<one<'('>> {
  static constexpr const char* kExpected = "a list in round brackets";
};
struct Close : Token<one<')'>> {
  static constexpr const char* kExpected = "a closing bracket";
};
struct End : peg::eof {
  static constexpr const char* kExpected = R"(a sign such as + or >, or "and" or "or",)";
};

struct Number : seq<plus<peg::digit>, not_at<Letter>> {};
struct Dice : seq<star<peg::digit>, one<'d', 'D'>, plus<peg::digit>, not_at<Letter>> {};
struct Name : seq<not_at<Keyword>, peg::list<plus<Letter>, one<'-', '.'>>> {};
struct Quoted : seq<one<'\''>, star<peg::not_one<'\''>>, one<'\''>> {};

// These put an operation on the stack, with the value before it as its first part or with none.
template <class Rule>
struct Infix : Rule {};
template <class Rule>
struct Prefix : Rule {};
struct Call : peg::success {};
// The value that follows is the next part of the operation.
struct Deeper : peg::success {};
template <class Rule>
struct Part : seq<Deeper, sor<Rule, peg::raise<Part<Rule>>>> {
  static constexpr const char* kExpected = "a number or a name";
};
struct Brackets : peg::success {};

struct Formula;
struct Items : seq<peg::list<Part<Formula>, Token<one<','>>>, Need<Close>> {};
struct Atom : sor<seq<Open, Brackets, Part<Formula>, Need<Close>>, Token<Quoted>, Token<Dice>,
                  Token<Number>, seq<Token<Name>, opt<Open, Call, Items>>> {};
struct Signed : sor<seq<Token<Prefix<one<'-', '+'>>>, Part<Signed>>, Atom> {};
template <class Operand, class Sign>
struct Chain : seq<Operand, star<Token<Infix<Sign>>, Part<Operand>>> {};
struct Product : Chain<Signed, one<'*', '/'>> {};
struct Sum : Chain<Product, one<'+', '-'>> {};
struct Relation : sor<seq<one<'<', '>', '=', '!'>, one<'='>>, peg::string<'<', '>'>,
                      one<'<', '>', '='>, seq<Is, opt<Gap, Not>>> {};
struct Comparison : seq<Sum, opt<sor<seq<Token<Infix<Relation>>, Part<Sum>>,
                                     seq<Token<Infix<In>>, Need<Open>, Items>>>> {};
struct Negation : sor<seq<Token<Prefix<Not>>, Part<Negation>>, Comparison> {};
struct Both : Chain<Negation, And> {};
struct Either : Chain<Both, Or> {};
struct Formula : sor<seq<Token<Prefix<If>>, Part<Formula>, Need<Then>, Part<Formula>, Need<Else>,
                         Part<Formula>>,
                     seq<Either, opt<Token<Infix<Otherwise>>, Part<Formula>>>> {};
struct Whole : seq<Gap, Brackets, Part<Formula>, Need<End>> {};
struct PlainName : seq<not_at<sor<Dice, Number>>, Name, peg::eof> {};

}  // namespace grammar

constexpr std::string_view kBrackets = "(";

class Stack {
 public:
  void push(Syntax::Kind kind, std::string_view text) {
    items_.push_back({kind, std::string(text)});
  }
  void make_call() { items_.back().kind = Syntax::Kind::call; }

  void begin_infix(std::string_view sign) {
    Syntax first = pop();
    push(Syntax::Kind::operation, join(split(sign, " \t\n"), " "));
    add(std::move(first));
  }
  void begin_part() { check(++nesting_); }
  void end_part() {
    --nesting_;
    Syntax part = pop();
    Syntax& owner = items_.back();
    if (owner.kind == Syntax::Kind::operation && owner.text == kBrackets) {
      owner = std::move(part);
    } else {
      add(std::move(part));
    }
  }

  Syntax pop() {
    Syntax top = std::move(items_.back());
    items_.pop_back();
    return top;
  }

 private:
  void add(Syntax part) {
    Syntax& owner = items_.back();
    owner.depth = std::max(owner.depth, part.depth + 1);
    check(owner.depth);
    owner.parts.push_back(std::move(part));
  }

  static void check(int depth) {
    if (depth <= kMaxFormulaDepth) return;
    throw Error("", fmt::format("this formula is more than {} levels deep: split it into steps",
                                kMaxFormulaDepth));
  }

  std::vector<Syntax> items_;
  int nesting_ = 0;
};

using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

template <Syntax::Kind Kind>
struct Push {
  template <class Matched>
  static void apply(const Matched& matched, Stack& stack) {
    stack.push(Kind, matched.string_view());
  }
};
template <void (Stack::*Member)()>
struct Do {
  static void apply0(Stack& stack) { (stack.*Member)(); }
};

template <class Rule>
struct Build : peg::nothing<Rule> {};
template <>
struct Build<grammar::Number> : Push<Syntax::Kind::number> {};
template <>
struct Build<grammar::Dice> : Push<Syntax::Kind::dice> {};
template <>
struct Build<grammar::Name> : Push<Syntax::Kind::name> {};
template <>
struct Build<grammar::Quoted> : Push<Syntax::Kind::quoted> {};
template <class Rule>
struct Build<grammar::Prefix<Rule>> : Push<Syntax::Kind::operation> {};
template <>
struct Build<grammar::Call> : Do<&Stack::make_call> {};
template <>
struct Build<grammar::Deeper> : Do<&Stack::begin_part> {};
template <class Rule>
struct Build<grammar::Part<Rule>> : Do<&Stack::end_part> {};
template <>
struct Build<grammar::Brackets> {
  static void apply0(Stack& stack) { stack.push(Syntax::Kind::operation, kBrackets); }
};
template <class Rule>
struct Build<grammar::Infix<Rule>> {
  template <class Matched>
  static void apply(const Matched& matched, Stack& stack) {
    stack.begin_infix(matched.string_view());
  }
};

[[noreturn]] void refuse(std::string_view expected, std::string_view rest) {
  if (rest.size() > 1 && rest[0] == '.' && rest[1] >= '0' && rest[1] <= '9') {
    throw Error("", "a formula has whole numbers only. For a half, divide by 2");
  }
  throw Error("", fmt::format("expected {} {}", expected,
                              rest.empty() ? "at the end" : "before " + in_quotes(rest)));
}

template <class Rule>
struct Explain : peg::normal<Rule> {
  [[noreturn]] static void raise(const Input& input, Stack&) {
    refuse(Rule::kExpected, {input.current(), input.size()});
  }
};

}  // namespace

Syntax read_syntax(std::string_view formula) {
  Input input(formula.data(), formula.size(), "");
  Stack stack;
  peg::parse<grammar::Whole, Build, Explain>(input, stack);
  return stack.pop();
}

bool is_plain_name(std::string_view text) {
  Input input(text.data(), text.size(), "");
  return is_word(text) && peg::parse<grammar::PlainName>(input);
}

}  // namespace adjutant::rules::packs
