#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "cli/command.h"
#include "cli/terminal.h"
#include "rules/error.h"
#include "rules/field.h"

namespace adjutant::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

std::vector<Command> commands() {
  return {
#define ADJUTANT_COMMAND(name) name##_command(),
#include "cli/commands.def"
#undef ADJUTANT_COMMAND
  };
}

// Always decimal: the parser's own reading takes 010 for eight, and wraps a negative seed round.
template <class Number>
CLI::Option* add_number(CLI::App& app, const Argument& argument, std::optional<Number>* number) {
  const auto read = [number, name = argument.name](const std::string& text) {
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), number->emplace());
    if (error != std::errc{} || end != text.data() + text.size()) {
      throw CLI::ValidationError(name, rules::in_quotes(text) + " is not a whole number in range");
    }
  };
  return app.add_option_function<std::string>(argument.name, read, argument.help)->type_name("N");
}

CLI::Option* add_in_order(CLI::App& app, const Argument& argument, const InOrder& option) {
  const auto take_all = [take = option.take](const std::vector<std::string>& values) {
    for (const std::string& value : values) take(value);
  };
  return app.add_option_function<std::vector<std::string>>(argument.name, take_all, argument.help)
      ->allow_extra_args(option.several)
      ->trigger_on_parse();
}

void add(CLI::App& app, const Argument& argument) {
  const rules::Overloaded declare{
      [&](bool* flag) { return app.add_flag(argument.name, *flag, argument.help); },
      [&](std::optional<int>* number) { return add_number(app, argument, number); },
      [&](std::optional<std::uint64_t>* number) { return add_number(app, argument, number); },
      [&](const InOrder& option) { return add_in_order(app, argument, option); },
      [&](auto* text) { return app.add_option(argument.name, *text, argument.help); }};
  CLI::Option* option = std::visit(declare, argument.value)->required(argument.required);
  if (argument.one_at_a_time) option->allow_extra_args(false);
}

int run(int argc, char** argv) {
  const std::vector<Command> all = commands();
  CLI::App app("Adjutant: the game journal for miniatures wargame clubs", "adjutant");
  app.set_version_flag("--version", "adjutant " ADJUTANT_VERSION);
  app.require_subcommand(1);
  for (const Command& command : all) {
    CLI::App* sub = app.add_subcommand(command.name, command.help);
    for (const Argument& argument : command.arguments) add(*sub, argument);
  }

  if (argc == 1) {
    std::cerr << app.help();
    return kMisused;
  }
  if (const std::string name = argv[1];
      !name.starts_with('-') && rules::find_named(all, name) == nullptr) {
    std::cerr << printable("adjutant: " + rules::unknown("command", name, rules::names_of(all)))
              << '\n';
    return kMisused;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kMisused;
  }
  const int status = rules::find_named(all, app.get_subcommands().front()->get_name())->run();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::runtime_error("cannot write the output");
  }
  return status;
}

}  // namespace
}  // namespace adjutant::cli

int main(int argc, char** argv) {
  // A limit on the size of files is then one more full disk, and not the end of the program.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    return adjutant::cli::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "adjutant: " << adjutant::cli::printable(error.what()) << '\n';
    const bool misused = dynamic_cast<const adjutant::cli::Misuse*>(&error) != nullptr;
    return misused ? adjutant::cli::kMisused : adjutant::cli::kFailed;
  }
}
